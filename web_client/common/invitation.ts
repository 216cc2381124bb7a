// A dialog with a link that lets others into a world, and its QR code.

import { encode } from "uqr";
import { type Invitation, invite, type Server } from "../client/index.ts";
import { openDialog } from "./dialog.ts";
import { dropDown, element } from "./element.ts";
import { describeEnd, LinkBox } from "./link-box.ts";

const ROLES = { Play: "play", "Only watch": "view" };
const LIFETIMES = { "A day": "86400", "An hour": "3600", "A week": "604800" };
const QUIET_MODULES = 4;
const MODULE_PIXELS = 4;
const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

function drawCode(canvas: HTMLCanvasElement, text: string): void {
  const { data, size } = encode(text, { border: QUIET_MODULES });
  canvas.width = size * MODULE_PIXELS;
  canvas.height = size * MODULE_PIXELS;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(MODULE_PIXELS, MODULE_PIXELS);
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) {
      pen.fillStyle = isDark ? "#000" : "#fff";
      pen.fillRect(x, y, 1, 1);
    }
  }
}

function explain({ role, link, expires }: Invitation): string {
  const reach = OWN_MACHINE.test(new URL(link).hostname)
    ? " It works on this computer only. For other devices, start the server with --listen and --public-url."
    : "";
  return `Anyone with this link can ${role === "play" ? "play" : "watch"}${describeEnd(expires)}.${reach}`;
}

export function openInvitation(server: Server, world: string): void {
  const [roleField, role] = dropDown("They may", ROLES);
  const [lifetimeField, lifetime] = dropDown("For", LIFETIMES);
  const terms = element("div", { className: "row", hidden: true }, roleField, lifetimeField);
  const code = element("canvas", {
    className: "qr",
    role: "img",
    ariaLabel: "The link as a QR code",
    hidden: true,
  });
  const box = new LinkBox("Invitation link");
  const note = element("p", { className: "note", role: "status" });
  let latest = 0;

  async function renew(): Promise<void> {
    const turn = ++latest;
    box.show("");
    code.hidden = true;
    try {
      const made = await invite(server, world, {
        role: role.value as Invitation["role"],
        ttl: Number(lifetime.value),
      });
      if (turn !== latest) return;
      box.show(made.link);
      drawCode(code, made.link);
      code.hidden = false;
      terms.hidden = !made.token;
      note.textContent = explain(made);
    } catch (error) {
      note.textContent = `No link could be made: ${(error as Error).message}`;
    }
  }

  terms.addEventListener("change", renew);
  openDialog(`Invite to ${world}`, terms, code, box.element, note);
  renew();
}
