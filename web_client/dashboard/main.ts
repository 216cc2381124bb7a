// The dashboard of one world.

import { Client, listWorlds } from "../client/index.ts";
import { find } from "../common/find.ts";
import { linkTo, readLink, storedGuest } from "../common/link.ts";
import { Board } from "./board.ts";
import { offerDownloads } from "./downloads.ts";
import { readLayout } from "./layout.ts";
import { openSharing } from "./share.ts";

const LOOK_FOR_WORLD_MS = 3000;

const link = readLink();
const { world } = link;
// Starting after event 0 brings all that the server has kept.
const client = new Client({ ...link, world, guest: storedGuest.read(), after: 0 });
const board = new Board(link, world, client);

/** A screen on a wall has nobody to reload it when its world is made again. */
function reloadWhenWorldAppears(): void {
  setInterval(async () => {
    const worlds = await listWorlds(link).catch(() => []);
    if (worlds.some(({ name }) => name === world)) location.reload();
  }, LOOK_FOR_WORLD_MS);
}

client.on("status", (status) => {
  if (client.guest) storedGuest.write(client.guest);
  if (status.state === "refused" && status.error.code === "not_found") reloadWhenWorldAppears();
});

// A shared layout has no token, so pasting one into this tab keeps the tab's own.
window.addEventListener("hashchange", () => {
  const { token = link.token } = readLink();
  if (token === link.token) board.arrange(readLayout(location.hash));
  else location.reload();
});

document.title = `${world} · Dashboard · Sluice`;
find("h1").textContent = world;
const ownFragment = new URL(linkTo(link, world)).hash;
find<HTMLAnchorElement>("#to-lobby").href = link.url.href + ownFragment;
find<HTMLAnchorElement>("#to-sandbox").href = linkTo(link, world);
find("#share").addEventListener("click", () => openSharing(link, world, board));
offerDownloads(link, world, client);
