// A dialog with the address of the layout. It never holds the visitor's own token.

import { invite } from "../client/http.ts";
import { openDialog } from "../common/dialog.ts";
import { element } from "../common/element.ts";
import type { Link } from "../common/link.ts";
import type { Desk } from "./desk.ts";
import { writeLayout } from "./layout.ts";

const WITHOUT_TOKEN =
  "This link holds the layout, and no token. The one in your address bar holds yours, if you have one.";

export function openSharing(link: Link, world: string, { layout, client }: Desk): void {
  const page = new URL(`w/${world}/dashboard`, link.url).href;
  const address = element("input", { readOnly: true, ariaLabel: "Link to this layout" });
  const copy = element("button", { type: "button", className: "primary" }, "Copy");
  const admit = element("button", { type: "button" }, "Let its holder watch for a day");
  const note = element("p", { className: "note", role: "status" }, WITHOUT_TOKEN);
  address.value = page + writeLayout(layout);
  admit.hidden = client.world?.role !== "admin";

  // The Clipboard API is missing from pages that are served over plain HTTP.
  copy.addEventListener("click", () => {
    address.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  admit.addEventListener("click", async () => {
    try {
      const { token } = await invite(link, world, { role: "view" });
      address.value = page + writeLayout(layout, token);
      note.textContent = "Anyone with this link can watch this world for a day.";
      copy.textContent = "Copy";
      copy.focus();
      admit.hidden = true;
    } catch (error) {
      note.textContent = `No invitation could be made: ${(error as Error).message}`;
    }
  });
  const row = element("div", { className: "row" }, address, copy);
  openDialog("Share this layout", row, note, admit);
}
