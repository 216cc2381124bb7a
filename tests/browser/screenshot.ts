// Draws the pictures for the docs; scripts/screenshot runs it. The worlds are stepped, so the
// pictures do not depend on the machine's speed.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import WebSocket from "ws";
import { connect } from "../../web_client/client/index.ts";
import { Server } from "../server/support/server.ts";
import { launchBrowser, Tab } from "./browser.ts";
import { linkTo } from "./pond.ts";

const WINDOW = { width: 800, height: 450 };
const GALLERY_TICKS = { smoke: 420, tunnel: 600, maze: 600, teams: 420 };
const GALLERY_SCALE = 0.55;
const LIQUIDS = [
  { world: "pool", tick: 160, view: "" },
  { world: "dam", tick: 280, view: "" },
  { world: "lock", tick: 480, view: "" },
  { world: "dam", tick: 245, view: "#show=speed" },
];
const PIPES = [
  { world: "plant", tick: 1020, view: "" },
  { world: "river", tick: 1100, view: "" },
  { world: "plant", tick: 120, view: "#show=pressure" },
  { world: "river", tick: 1, view: "#show=speed" },
];
const SWARMS = [
  { world: "swirl", tick: 1300 },
  { world: "school", tick: 900 },
  { world: "birds", tick: 420 },
  { world: "comet", tick: 500 },
];
// The gallery has no swarm in 3D.
const SPATIAL_SWARMS = {
  birds: {
    behavior: "boids",
    count: 600,
    params: { speed: 2, radius: 1.2, alignment: 0.2, cohesion: 0.2, variation: 0.4 },
    look: { figure: "bird", figure_length: 0.7 },
    objects: {
      hawk: {
        type: "attractor",
        sphere: { center: [3, 5, 8], radius: 0.6 },
        strength: -14,
        reach: 3,
      },
      thermal: { type: "attractor", point: [9, 4, 5], strength: 0.6 },
      tower: { type: "obstacle", box: { min: [11, 0, 5], max: [12.2, 4.5, 6.2] } },
    },
  },
  comet: {
    count: 50_000,
    params: { speed: 1.2, life: 9, velocity_decay: 1, variation: 0.8 },
    objects: {
      head: {
        type: "attractor",
        sphere: { center: [5.5, 4, 5], radius: 0.2 },
        strength: 0.6,
        swirl: 1.6,
        motion: { orbit: { center: [8, 4, 5], period: 9 } },
      },
      moon: { type: "obstacle", sphere: { center: [8, 4, 5], radius: 0.9 } },
    },
  },
};
const SANDBOX_WINDOW = { viewport: { width: 1280, height: 660 }, deviceScaleFactor: 0.75 };
const PIPES_WINDOW = { viewport: { width: 1200, height: 675 }, deviceScaleFactor: 0.55 };
const SWARM_WINDOW = { viewport: { width: 880, height: 495 }, deviceScaleFactor: 0.75 };
const LIQUID_WINDOW = { viewport: { width: 790, height: 395 }, deviceScaleFactor: 0.8 };
// Foam comes of a liquid's motion, so the page watches its last ticks, a few at a time.
const WATCHED = { steps: 8, ticks: 3 };
const DASHBOARD = { tick: 3600, viewport: { width: 1360, height: 800 } };
const LOBBY_WINDOW = { viewport: { width: 1200, height: 700 }, deviceScaleFactor: 0.75 };
const STIRRED_TICKS = 480;
const POURED_TICKS = 60;

function removeAll(elements: Element[]): void {
  for (const element of elements) element.remove();
}

/** Runs in the page. A slow device paints a liquid coarsely until it has stood still. */
function hasAllPixels(): boolean {
  const canvas = document
    .querySelector(".sluice-stage")
    ?.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
  return canvas.width >= Math.floor(canvas.clientWidth * devicePixelRatio);
}

/** Starts a world over, and leaves it paused at a tick. */
async function stepTo(server: Server, world: string, ticks: number): Promise<void> {
  await server.command(world, "pause");
  await server.command(world, "reset");
  await server.command(world, "step", { ticks });
}

async function openAt(
  browser: Browser,
  url: string,
  tick: number,
  options: BrowserContextOptions = {},
): Promise<Tab> {
  const tab = new Tab(
    await browser.newPage({ viewport: WINDOW, reducedMotion: "reduce", ...options }),
  );
  await tab.page.goto(url);
  await tab.sees(`canvas[data-tick="${tick}"]`);
  return tab;
}

/** Takes a picture of a page without its controls, and closes it. */
async function takeTile(page: Page): Promise<Buffer> {
  await page.locator("header, footer").evaluateAll(removeAll);
  const png = await page.screenshot({ animations: "disabled" });
  await page.close();
  return png;
}

/** Lays pictures out two abreast. */
async function drawSheet(browser: Browser, tiles: Buffer[], path: string): Promise<void> {
  const images = tiles.map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`);
  const sheet = await browser.newPage();
  const style = "display: inline-grid; grid: auto / auto auto; gap: 2px; background: #5a6694";
  await sheet.setContent(`<main style="${style}">${images.join("")}</main>`);
  await sheet.locator("main").screenshot({ path });
}

async function drawSandbox(server: Server, browser: Browser, path: string): Promise<void> {
  const { url, admin: token } = server;
  await stepTo(server, "sandbox", STIRRED_TICKS);
  const other = await connect({ url, token, WebSocket, world: "sandbox" });
  try {
    await other.send({ op: "valve", name: "tap", opening: 1 });
    const { tick } = await other.send({ op: "step", ticks: POURED_TICKS });
    const tab = await openAt(browser, `${url}/w/sandbox`, tick, SANDBOX_WINDOW);
    await other.send({ op: "cursor", at: [2.3, 0.8], name: "Visitor" });
    await tab.sees(".cursor");
    await tab.sees(".goal.lit");
    await tab.page.locator("#mode").evaluate((paused) => paused.remove());
    await tab.page.screenshot({ path, animations: "disabled" });
  } finally {
    other.close();
  }
}

async function drawGallery(server: Server, browser: Browser, path: string): Promise<void> {
  const tiles: Buffer[] = [];
  for (const [world, ticks] of Object.entries(GALLERY_TICKS)) {
    await stepTo(server, world, ticks);
    const { page } = await openAt(browser, `${server.url}/w/${world}`, ticks, {
      deviceScaleFactor: GALLERY_SCALE,
    });
    await page.locator(":is(.probe, .goal) .reading:not(:empty)").first().waitFor();
    tiles.push(await takeTile(page));
  }
  await drawSheet(browser, tiles, path);
}

async function drawLiquids(server: Server, browser: Browser, path: string): Promise<void> {
  const tiles: Buffer[] = [];
  for (const { world, tick, view } of LIQUIDS) {
    const first = tick - WATCHED.steps * WATCHED.ticks;
    await stepTo(server, world, first);
    const tab = await openAt(browser, `${server.url}/w/${world}${view}`, first, LIQUID_WINDOW);
    // It zooms in on a 3D tank, for which there is room without the controls.
    await tab.page.keyboard.press("+");
    for (let step = 1; step <= WATCHED.steps; step++) {
      await server.command(world, "step", { ticks: WATCHED.ticks });
      await tab.sees(`canvas[data-tick="${first + step * WATCHED.ticks}"]`);
    }
    await tab.page.waitForFunction(hasAllPixels);
    tiles.push(await takeTile(tab.page));
  }
  await drawSheet(browser, tiles, path);
}

async function drawPipes(server: Server, browser: Browser, path: string): Promise<void> {
  const tiles: Buffer[] = [];
  for (const { world, tick, view } of PIPES) {
    await stepTo(server, world, tick);
    const { page } = await openAt(browser, `${server.url}/w/${world}${view}`, tick, PIPES_WINDOW);
    tiles.push(await takeTile(page));
  }
  await drawSheet(browser, tiles, path);
}

async function drawSwarms(server: Server, browser: Browser, path: string): Promise<void> {
  for (const [world, scene] of Object.entries(SPATIAL_SWARMS)) {
    const body = { kind: "swarm", size: [16, 8, 10], ...scene };
    await server.request("PUT", `/v1/worlds/${world}?paused=1`, { body });
  }
  const tiles: Buffer[] = [];
  for (const { world, tick } of SWARMS) {
    await stepTo(server, world, tick);
    const { page } = await openAt(browser, linkTo(server, world), tick, SWARM_WINDOW);
    await page.keyboard.press("+");
    await page.waitForFunction(hasAllPixels);
    tiles.push(await takeTile(page));
  }
  await drawSheet(browser, tiles, path);
}

async function drawDashboard(server: Server, browser: Browser, path: string): Promise<void> {
  await stepTo(server, "plant", DASHBOARD.tick);
  const page = await browser.newPage({ viewport: DASHBOARD.viewport, reducedMotion: "reduce" });
  await page.goto(`${server.url}/w/plant/dashboard`);
  await page.locator(`canvas[data-tick="${DASHBOARD.tick}"]`).nth(1).waitFor();
  // The health is that of a world that runs.
  await server.command("plant", "resume");
  await page
    .locator('#vitals div:has-text("Real time"):not(.poor) dd:not(:text("0.00"))')
    .waitFor();
  await page.screenshot({ path, animations: "disabled", fullPage: true });
  await page.close();
}

async function drawLobby(server: Server, browser: Browser, path: string): Promise<void> {
  const page = await browser.newPage(LOBBY_WINDOW);
  await page.goto(`${server.url}/#token=${server.admin}`);
  await page.getByRole("button", { name: "New room" }).waitFor();
  await page
    .locator(".card img")
    .evaluateAll((all: HTMLImageElement[]) => Promise.all(all.map((image) => image.decode())));
  await page.screenshot({ path, animations: "disabled" });
  await page.close();
}

// The lobby is first, since it shows a world's poster only until that world has run.
const PICTURES = {
  lobby: drawLobby,
  sandbox: drawSandbox,
  liquids: drawLiquids,
  pipes: drawPipes,
  gallery: drawGallery,
  swarms: drawSwarms,
  dashboard: drawDashboard,
};

// Names after the folder choose among the pictures.
const [folder, ...wanted] = process.argv.slice(2);
assert.ok(folder, "name the folder to write to");
for (const name of wanted)
  assert.ok(
    Object.hasOwn(PICTURES, name),
    `${name} is none of ${Object.keys(PICTURES).join(", ")}`,
  );
const server = await new Server().start();
const browser = await launchBrowser();
try {
  for (const [name, draw] of Object.entries(PICTURES)) {
    if (wanted.length === 0 || wanted.includes(name))
      await draw(server, browser, join(folder, `${name}.png`));
  }
} finally {
  await browser.close();
  await server.stop();
}
