import { find } from "../common/find.ts";
import { readLink } from "../common/link.ts";
import { dismissMenus } from "./menus.ts";
import { enterRoom } from "./room.ts";

const link = readLink();
const { world } = link;
document.title = `${world} · Sluice`;
find("#world-name").textContent = world;
// A link that differs only in its token does not load the page again by itself.
window.addEventListener("hashchange", () => location.reload());
dismissMenus();
enterRoom(link, world);
