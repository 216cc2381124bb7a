// Draws the picture for the docs; scripts/screenshot runs it. The world is stepped, so the picture
// does not depend on the machine's speed.

import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import WebSocket from "ws";
import { connect } from "../../web_client/client/index.ts";
import { Server } from "../server/support/server.ts";
import { launchBrowser, Tab } from "./browser.ts";

const WORLD = "sandbox";
const STIRRED_TICKS = 480;
const POURED_TICKS = 60;

async function draw(server: Server, browser: Browser, path: string): Promise<void> {
  const { url, admin: token } = server;
  const other = await connect({ url, token, WebSocket, world: WORLD });
  try {
    await other.send({ op: "pause" });
    await other.send({ op: "reset" });
    await other.send({ op: "step", ticks: STIRRED_TICKS });
    await other.send({ op: "valve", name: "tap", opening: 1 });
    const { tick } = await other.send({ op: "step", ticks: POURED_TICKS });

    const viewport = { width: 800, height: 450 };
    const tab = new Tab(await browser.newPage({ viewport, reducedMotion: "reduce" }));
    await tab.page.goto(url);
    await tab.sees(`canvas[data-tick="${tick}"]`);
    await other.send({ op: "cursor", at: [2.3, 0.8] });
    await tab.sees(".cursor");
    await tab.sees(".goal.lit");
    await tab.page.locator("#mode").evaluate((paused) => paused.remove());
    await tab.page.screenshot({ path, animations: "disabled" });
  } finally {
    other.close();
  }
}

const [path] = process.argv.slice(2);
assert.ok(path, "name the PNG to write");
const server = await new Server().start();
const browser = await launchBrowser();
try {
  await draw(server, browser, path);
} finally {
  await browser.close();
  await server.stop();
}
