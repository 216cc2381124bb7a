import { listWorlds, SluiceError } from "../client/index.ts";
import { type Link, linkTo, readLink } from "../common/link.ts";
import { GlCanvas } from "../views/gl-canvas.ts";
import { find } from "./dom.ts";
import { dismissMenus } from "./menus.ts";
import { showNotice, showRefusal } from "./notices.ts";
import { enterRoom } from "./room.ts";

const FAVOURITE_WORLD = "sandbox";
const RETRY_MS = 2000;
// A wide window shows up to this many worlds as tabs, in place of the menu.
const MAX_TABS = 12;

/** Waits until the server has a world. Returns none if it refuses to say. */
async function worldNames(link: Link): Promise<string[]> {
  for (;;) {
    try {
      const worlds = await listWorlds(link);
      if (worlds.length > 0 || link.world) return worlds.map(({ name }) => name);
      showNotice("There is no world here for you yet.", "This page will open the first one.");
    } catch (error) {
      if (error instanceof SluiceError) {
        if (!link.world) showRefusal(error);
        return [];
      }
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
  const canvas = GlCanvas.create(find<HTMLCanvasElement>("canvas"));
  if (!canvas) {
    showNotice(
      "This browser cannot show the fluid.",
      "It needs WebGL 2. Turn on hardware acceleration, or try another browser.",
    );
    return;
  }

  const link = readLink();
  const listing = worldNames(link);
  const choose = (names: string[]) => names.find((name) => name === FAVOURITE_WORLD) ?? names[0];
  const world = link.world ?? choose(await listing);
  if (!world) return;
  document.title = `${world} · Sluice`;
  find("#world-name").textContent = world;
  enterRoom(link, world, canvas);
  offerWorlds(link, await listing, world);
}

// A link that differs only in its token does not load the page again by itself.
window.addEventListener("hashchange", () => location.reload());
dismissMenus();
await start();
