// The lobby: every world that the visitor may see. Nothing here wakes one.

import {
  describeCaller,
  type GalleryScene,
  type Listing,
  listGallery,
  listWorlds,
  SluiceError,
} from "../client/index.ts";
import { find } from "../common/find.ts";
import { readLink } from "../common/link.ts";
import { Card } from "./card.ts";
import { openNewRoom } from "./new-room.ts";

const REFRESH_MS = 3000;
const FAVOURITE_WORLD = "sandbox";

const link = readLink();
const list = find("#worlds");
const notice = find("#notice");
const create = find("#create");
const cards = new Map<string, Card>();
let gallery: GalleryScene[] | undefined;
let mayCreate = false;

/** For one of the gallery's own worlds. Where the listing does not say, the name decides. */
function sceneOf(world: Listing): GalleryScene | undefined {
  return world.built_in === false ? undefined : gallery?.find(({ name }) => name === world.name);
}

/** People's own rooms come first. The order never follows who is in them, so no card jumps away. */
function rank(world: Listing): number {
  if (!sceneOf(world)) return 0;
  return world.name === FAVOURITE_WORLD ? 1 : 2;
}

function showWorlds(worlds: Listing[]): void {
  for (const [name, card] of cards) {
    if (worlds.some((world) => world.name === name)) continue;
    card.remove();
    cards.delete(name);
  }
  for (const [index, world] of worlds.sort((a, b) => rank(a) - rank(b)).entries()) {
    const card = cards.get(world.name) ?? new Card(link, world.name, mayCreate, refresh);
    cards.set(world.name, card);
    card.show(world, sceneOf(world));
    // Moving an element takes the focus from it.
    if (list.children[index] !== card.item)
      list.insertBefore(card.item, list.children[index] ?? null);
  }
}

function explain(error: unknown): string {
  if (!(error instanceof SluiceError))
    return "The server does not answer. This page will keep trying.";
  if (error.code === "unauthenticated" && !link.token)
    return "You need an invitation link to come in.";
  return `You are not allowed in here. The server says: ${error.message}`;
}

/** Returns whether it is worth asking again. */
async function refresh(): Promise<boolean> {
  try {
    const worlds = await listWorlds(link);
    if (!gallery) {
      mayCreate = (await describeCaller(link)).may_create;
      gallery = await listGallery(link);
      create.hidden = !mayCreate;
    }
    showWorlds(worlds);
    notice.textContent = worlds.length > 0 ? "" : "There is no world here for you yet.";
    return true;
  } catch (error) {
    notice.textContent = explain(error);
    if (!(error instanceof SluiceError)) return true;
    showWorlds([]);
    create.hidden = true;
    return false;
  }
}

create.addEventListener("click", () => openNewRoom(link, gallery ?? [], [...cards.keys()]));
// A link that differs only in its token does not load the page again by itself.
window.addEventListener("hashchange", () => location.reload());
let goesOn = await refresh();
while (goesOn) {
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  goesOn = document.hidden || (await refresh());
}
