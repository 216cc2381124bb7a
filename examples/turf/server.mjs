// @ts-check
// Usage: SLUICE_SECRET=... node server.mjs
// The game's back end. It creates the arena, serves the page and gives each player a token.
// SLUICE_URL, PORT and ROUND_SECONDS change the defaults below.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { connect, createWorld, deleteWorld, signToken } from "sluice";
import { Game } from "./game.mjs";

/** @import { IncomingMessage, ServerResponse } from "node:http" */

const { SLUICE_SECRET: secret = "", SLUICE_URL: url = "http://127.0.0.1:8080" } = process.env;
const { PORT = "3000", ROUND_SECONDS = "60" } = process.env;
const MAX_PLAYERS = 16;
const FILES = new Map([
  ["/", { name: "page.html", type: "text/html" }],
  ["/page.mjs", { name: "page.mjs", type: "text/javascript" }],
]);

const world = "turf";
const read = (/** @type {string} */ name) => readFile(new URL(name, import.meta.url), "utf8");
const renewToken = () => signToken(secret, { role: "admin" });
const admin = async () => ({ url, token: await renewToken() });

const arena = (await read("arena.yaml")).replace("input: 60", `input: ${Number(ROUND_SECONDS)}`);
await createWorld(await admin(), world, arena, { replace: true });
const client = await connect({ ...(await admin()), world, renewToken });
client.on("status", (status) => {
  if (status.state === "refused") throw status.error;
});
client.on("failure", ({ code, message }) => {
  // A move may be on its way when a new round clears the characters.
  if (code !== "not_found") console.error(message);
});
const game = new Game(client);

/**
 * A player's seat is a stream of Server-Sent Events, and lasts until the page closes it.
 * A real game would check a login here.
 * @type {(name: string, response: ServerResponse) => Promise<void>}
 */
async function seat(name, response) {
  const token = await signToken(secret, { role: "play", world, sub: name }, { ttl: 4 * 3600 });
  if (response.destroyed) return;
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  const tell = (/** @type {string} */ event, /** @type {unknown} */ data) =>
    response.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);

  const refusal = whyNotSeat(name);
  if (refusal) {
    tell("refusal", refusal);
    response.end();
    return;
  }
  game.join(name);
  if (game.players.size === 1) client.post({ op: "reset" });
  tell("seat", { url, world, token });
  const stopTelling = client.on("summary", () => {
    if (!response.writableNeedDrain) tell("board", game.board);
  });
  response.on("close", () => {
    stopTelling();
    game.players.delete(name);
  });
}

/** @param {string} name */
function whyNotSeat(name) {
  if (!/^\P{Cc}{1,24}$/u.test(name)) return "A name has 1 to 24 characters.";
  if (game.players.has(name)) return "That name is taken.";
  if (game.players.size >= MAX_PLAYERS) return "The arena is full.";
  return undefined;
}

/** @type {(request: IncomingMessage, response: ServerResponse) => Promise<void>} */
async function answer({ url: target = "", headers }, response) {
  const { pathname, searchParams } = new URL(`http://localhost${target}`);
  const file = FILES.get(pathname);
  // Any site can make a browser call this one, and must not get a seat or a token by it.
  const isOwnPage =
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "") &&
    (headers["sec-fetch-site"] ?? "same-origin") === "same-origin";

  if (file) {
    const text = await read(file.name);
    response.writeHead(200, { "Content-Type": `${file.type}; charset=utf-8` }).end(text);
  } else if (pathname !== "/play") response.writeHead(404).end();
  else if (!isOwnPage) response.writeHead(403).end();
  else await seat(searchParams.get("name")?.trim() ?? "", response);
}

const server = createServer((request, response) => {
  answer(request, response).catch((error) => {
    console.error(error);
    response.destroy();
  });
});
await once(server.listen(Number(PORT), "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
console.log(`Play at http://127.0.0.1:${port}/`);

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
client.close();
await deleteWorld(await admin(), world);
process.exit();
