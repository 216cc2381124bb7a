// Draws the pictures for the docs; scripts/screenshot runs it. The worlds are stepped, so the
// pictures do not depend on the machine's speed.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import WebSocket from "ws";
import { connect } from "../../web_client/client/index.ts";
import { Server } from "../server/support/server.ts";
import { launchBrowser, Tab } from "./browser.ts";

const WINDOW = { width: 800, height: 450 };
const GALLERY_TICKS = { smoke: 420, tunnel: 600, maze: 600, teams: 420, dam: 280, lock: 400 };
const POOL_TICKS = 160;
// Foam comes of a liquid's motion, so the page watches its last ticks, a few at a time.
const WATCHED = { steps: 8, ticks: 3 };
const GALLERY_SCALE = 0.55;
const STIRRED_TICKS = 480;
const POURED_TICKS = 60;

function removeAll(elements: Element[]): void {
  for (const element of elements) element.remove();
}

/** Runs in the page. A slow device paints a liquid coarsely until it has stood still. */
function hasAllPixels(): boolean {
  const canvas = document.querySelector("canvas") as HTMLCanvasElement;
  return canvas.width >= Math.floor(canvas.clientWidth * devicePixelRatio);
}

/** Starts a world over, and leaves it paused at a tick. */
async function stepTo(server: Server, world: string, ticks: number): Promise<void> {
  await server.command(world, "pause");
  await server.command(world, "reset");
  await server.command(world, "step", { ticks });
}

async function openAt(browser: Browser, url: string, tick: number, scale = 1): Promise<Tab> {
  const options = { viewport: WINDOW, deviceScaleFactor: scale, reducedMotion: "reduce" } as const;
  const tab = new Tab(await browser.newPage(options));
  await tab.page.goto(url);
  await tab.sees(`canvas[data-tick="${tick}"]`);
  return tab;
}

/** Opens a world, and brings it to a tick while the page looks on. */
async function watch(
  server: Server,
  browser: Browser,
  world: string,
  tick: number,
  scale = 1,
): Promise<Page> {
  const first = tick - WATCHED.steps * WATCHED.ticks;
  await stepTo(server, world, first);
  const tab = await openAt(browser, `${server.url}/w/${world}`, first, scale);
  for (let step = 1; step <= WATCHED.steps; step++) {
    await server.command(world, "step", { ticks: WATCHED.ticks });
    await tab.sees(`canvas[data-tick="${first + step * WATCHED.ticks}"]`);
  }
  await tab.page.waitForFunction(hasAllPixels);
  return tab.page;
}

async function drawSandbox(server: Server, browser: Browser, path: string): Promise<void> {
  const { url, admin: token } = server;
  await stepTo(server, "sandbox", STIRRED_TICKS);
  const other = await connect({ url, token, WebSocket, world: "sandbox" });
  try {
    await other.send({ op: "valve", name: "tap", opening: 1 });
    const { tick } = await other.send({ op: "step", ticks: POURED_TICKS });
    const tab = await openAt(browser, url, tick);
    await other.send({ op: "cursor", at: [2.3, 0.8] });
    await tab.sees(".cursor");
    await tab.sees(".goal.lit");
    await tab.page.locator("#mode").evaluate((paused) => paused.remove());
    await tab.page.screenshot({ path, animations: "disabled" });
  } finally {
    other.close();
  }
}

async function drawPool(server: Server, browser: Browser, path: string): Promise<void> {
  const page = await watch(server, browser, "pool", POOL_TICKS);
  await page.locator("#mode, #hint").evaluateAll(removeAll);
  await page.screenshot({ path, animations: "disabled" });
}

/** One sheet of the other worlds, two abreast, without the page's controls. */
async function drawGallery(server: Server, browser: Browser, path: string): Promise<void> {
  const images: string[] = [];
  for (const [world, ticks] of Object.entries(GALLERY_TICKS)) {
    const page = await watch(server, browser, world, ticks, GALLERY_SCALE);
    await page.locator(":is(.probe, .goal) .reading:not(:empty)").first().waitFor();
    await page.locator("header, footer").evaluateAll(removeAll);
    const png = await page.screenshot({ animations: "disabled" });
    images.push(`<img src="data:image/png;base64,${png.toString("base64")}">`);
    await page.close();
  }
  const sheet = await browser.newPage();
  const style = "display: inline-grid; grid: auto / auto auto; gap: 2px; background: #5a6694";
  await sheet.setContent(`<main style="${style}">${images.join("")}</main>`);
  await sheet.locator("main").screenshot({ path });
}

const [folder] = process.argv.slice(2);
assert.ok(folder, "name the folder to write to");
const server = await new Server().start();
const browser = await launchBrowser();
try {
  await drawSandbox(server, browser, join(folder, "sandbox.png"));
  await drawPool(server, browser, join(folder, "pool.png"));
  await drawGallery(server, browser, join(folder, "gallery.png"));
} finally {
  await browser.close();
  await server.stop();
}
