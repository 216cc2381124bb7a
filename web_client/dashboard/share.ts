// A dialog with the address of the layout. It never holds the visitor's own token.

import { invite } from "../client/index.ts";
import { openDialog } from "../common/dialog.ts";
import { element } from "../common/element.ts";
import { type Link, readClaims } from "../common/link.ts";
import { describeEnd, LinkBox } from "../common/link-box.ts";
import type { Desk } from "./desk.ts";
import { writeLayout } from "./layout.ts";

const WITHOUT_TOKEN =
  "This link holds the layout, and no token. The one in your address bar holds yours, if you have one.";

export function openSharing(link: Link, world: string, { layout, client }: Desk): void {
  const page = new URL(`w/${world}/dashboard`, link.url).href;
  const box = new LinkBox("Link to this layout");
  const admit = element("button", { type: "button" }, "Let its holder watch for a day");
  const note = element("p", { className: "note", role: "status" }, WITHOUT_TOKEN);
  box.show(page + writeLayout(layout));
  // The server makes tokens only for an admin whose own is not narrowed.
  const { ops, dye } = readClaims(link.token);
  admit.hidden = client.world?.role !== "admin" || Boolean(ops ?? dye);

  admit.addEventListener("click", async () => {
    try {
      const { token, expires } = await invite(link, world, { role: "view" });
      box.show(page + writeLayout(layout, token));
      note.textContent = `Anyone with this link can watch this world${describeEnd(expires)}.`;
      box.focus();
      admit.hidden = true;
    } catch (error) {
      note.textContent = `No invitation could be made: ${(error as Error).message}`;
    }
  });
  openDialog("Share this layout", box.element, note, admit);
}
