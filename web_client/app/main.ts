import { listWorlds, SluiceError } from "../client/index.ts";
import { type Link, linkTo, readLink } from "../common/link.ts";
import { find } from "./dom.ts";
import { dismissMenus } from "./menus.ts";
import { enterRoom } from "./room.ts";

const FAVOURITE_WORLD = "sandbox";
const RETRY_MS = 2000;
// A wide window shows up to this many worlds as tabs, in place of the menu.
const MAX_TABS = 12;

/** Waits until the server answers. Returns none if it refuses to say. */
async function worldNames(link: Link): Promise<string[]> {
  for (;;) {
    try {
      return (await listWorlds(link)).map(({ name }) => name);
    } catch (error) {
      if (error instanceof SluiceError) return [];
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function offerWorlds(link: Link, names: string[], current: string): void {
  find("#worlds").hidden = names.length < 2;
  const createLink = (name: string) => {
    const anchor = document.createElement("a");
    anchor.textContent = name;
    anchor.href = linkTo(link, name);
    if (name === current) anchor.setAttribute("aria-current", "page");
    return anchor;
  };
  const ordered = [...names].sort((a, b) => +(b === FAVOURITE_WORLD) - +(a === FAVOURITE_WORLD));
  find("#worlds nav").append(...ordered.map(createLink));
  if (names.length > 1 && names.length <= MAX_TABS && names.includes(current)) {
    find("#tabs").append(...ordered.map(createLink));
  }
}

async function start(): Promise<void> {
  const link = readLink();
  const world = link.world ?? FAVOURITE_WORLD;
  document.title = `${world} · Sluice`;
  find("#world-name").textContent = world;
  enterRoom(link, world);
  offerWorlds(link, await worldNames(link), world);
}

// A link that differs only in its token does not load the page again by itself.
window.addEventListener("hashchange", () => location.reload());
dismissMenus();
await start();
