import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import WebSocket from "ws";
import type { SluiceView } from "../../web_client/element/index.ts";
import { temporaryFolder, withDeadline } from "../server/support/program.ts";
import { type Json, POND } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { suiteBrowser } from "./browser.ts";
import { STILL } from "./pond.ts";
import { hasRed, isClear, shows, strictPolicy, suiteSite } from "./site.ts";

const INK = { type: "fill", circle: { center: [1.5, 0.7], radius: 0.15 }, dye: [1, 0, 0] };
const DISC = { ...STILL, objects: { ink: INK } };
const READY = "canvas[data-tick]";

/** Runs in the page. Keeps every socket and graphics context that it makes. */
function keepResources(): void {
  const made = { sockets: [] as globalThis.WebSocket[], contexts: [] as WebGL2RenderingContext[] };
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, type, options) {
    const context = getContext.call(this, type, options);
    if (context instanceof WebGL2RenderingContext) made.contexts.push(context);
    return context;
  } as typeof getContext;
  window.WebSocket = class extends window.WebSocket {
    constructor(url: string | URL) {
      super(url);
      made.sockets.push(this);
    }
  };
  Object.assign(window, { made });
}

/** Runs in the page. Every tenth view stays until it has a picture, and the others leave sooner. */
async function mountOften({ world, token }: Json): Promise<void> {
  await customElements.whenDefined("sluice-view");
  for (let count = 0; count < 50; count++) {
    const view = document.createElement("sluice-view");
    view.className = "half";
    view.setAttribute("world", world);
    view.setAttribute("token", token);
    document.body.append(view);
    const awaited = count % 10 === 0 ? "sluice-ready" : "sluice-status";
    if (count % 10 < 8) await new Promise((done) => view.addEventListener(awaited, done));
    view.remove();
  }
}

function setAttribute(page: Page, name: string, value: string): Promise<void> {
  const view = page.locator("sluice-view").first();
  return view.evaluate((each, { name, value }) => each.setAttribute(name, value), { name, value });
}

describe("a <sluice-view> in another site's page, under a strict policy", () => {
  const open = suiteBrowser();
  const site = suiteSite();
  const { server } = site;

  test("it shows a world to a guest, at the world's own shape", async (t) => {
    const tab = await open(t, site.page('<sluice-view class="half" world="maze"></sluice-view>'));
    await tab.sees(READY);
    const { json } = await server.get("/v1/worlds/maze");
    const [across, up] = json.scene.size;
    const box = await tab.page.locator("sluice-view").boundingBox();
    assert.ok(box && box.width === 200 && Math.abs(box.height - (200 * up) / across) < 1);

    await tab.page.locator("body").evaluate((body) => {
      Object.assign(body.style, { textAlign: "center", direction: "rtl", textIndent: "5em" });
    });
    const left = async (selector: string) =>
      (await tab.page.locator(selector).first().boundingBox())?.x;
    assert.ok(
      Math.abs(Number(await left("sluice-view canvas")) - Number(await left("sluice-view"))) < 1,
    );
  });

  test("several play apart, report triggers, and follow their attributes", async (t) => {
    const [pond, still] = [await server.createWorld(POND), await server.createWorld(STILL)];
    const views = site.view(pond, 'class="half"') + site.view(still, 'class="half"');
    const { page } = await open(t, site.page(views));
    const [first, second] = [
      page.locator("sluice-view").first(),
      page.locator("sluice-view").last(),
    ];
    await second.locator(READY).waitFor();

    const heard = await page.evaluateHandle(() => ({
      detail: new Promise((done) =>
        document.addEventListener("sluice-trigger", (event) => done((event as CustomEvent).detail)),
      ),
    }));
    await first.locator(".valve").click();
    await first.locator('.valve[aria-checked="true"]').waitFor();
    await server.command(pond, "step", { ticks: 5 });
    const { trigger, edge, world }: Json = await heard.evaluate(({ detail }) => detail);
    assert.deepEqual([trigger, edge, world], ["goal", "enter", pond]);

    const witness = await Socket.open(server, still);
    await second.click({ position: { x: 150, y: 30 } });
    const { cursors } = await witness.next((message) => message.cursors?.length > 0);
    assert.ok(Math.hypot(cursors[0].at[0] - 1.5, cursors[0].at[1] - 0.7) < 0.02);

    await setAttribute(page, "watch-only", "");
    await first.locator(".valve:disabled").waitFor();
    await setAttribute(page, "bare", "");
    await first.locator(".valve").waitFor({ state: "hidden" });
    await setAttribute(page, "field", "pressure");
    await first.locator('canvas[data-field="pressure"]').waitFor();
    await setAttribute(page, "world", await server.createWorld(DISC));
    await setAttribute(page, "field", "dye");
    await shows(first, [1.5, 0.7], hasRed);
  });

  test("as an overlay it is clear where empty, stirs as the pointer passes, and lets links click", async (t) => {
    const world = await server.createWorld(DISC);
    const overlay = site.view(world, 'class="cover" transparent click-through');
    const { page } = await open(t, site.page(`<a class="link" href="#followed"></a>${overlay}`));
    const view = page.locator("sluice-view");
    await shows(view, [1.5, 0.7], hasRed);
    await shows(view, [0.3, 0.2], isClear);
    await page.mouse.move(50, 200);
    await page.mouse.move(100, 200, { steps: 4 });
    await shows(view, [0.3, 0.2], ([, , , alpha]) => alpha > 100);
    await page.mouse.click(375, 75);
    await page.waitForURL(/#followed$/);

    await page.setViewportSize({ width: 250, height: 250 });
    await setAttribute(page, "cover", "");
    await view.locator('#picture[style*="width: 500px"]').waitFor();
  });

  test("off screen it asks for no frames", async (t) => {
    const world = await server.createWorld({ ...DISC, objects: { ...POND.objects, disc: INK } });
    const { page } = await open(t, site.page(`<div class="gap"></div>${site.view(world)}`));
    const view = page.locator("sluice-view");
    await view.locator(".valve").waitFor();
    const frames = await view.evaluate(async ({ client }: SluiceView) => {
      let count = 0;
      client?.on("frame", () => count++);
      await client?.send({ op: "valve", name: "tap", opening: 1 });
      return count;
    });
    await server.command(world, "step", { ticks: 5 });
    await view.locator(".goal.lit").waitFor();
    assert.equal(frames + (await view.locator(READY).count()), 0);
    await view.scrollIntoViewIfNeeded();
    await shows(view, [1.5, 0.7], hasRed);
  });

  test("after 50 mounts no socket, worker or graphics context remains", async (t) => {
    const world = await server.createWorld(DISC);
    const { page } = await open(t, site.page(""), { prepare: keepResources });
    await page.evaluate(mountOften, { world, token: server.token("play") });
    const ends = page.workers().map((each) => new Promise((done) => each.on("close", done)));
    await withDeadline(Promise.all(ends), "the workers to end");
    const left = await page.waitForFunction(() => {
      const { sockets, contexts } = (window as Json).made;
      const live = contexts.filter((gl: WebGL2RenderingContext) => !gl.isContextLost());
      const areClosed = sockets.every(({ readyState, CLOSED }: Json) => readyState === CLOSED);
      return areClosed && [sockets.length, contexts.length >= 5, live.length];
    });
    assert.deepEqual(await left.jsonValue(), [50, true, 0]);
    assert.equal(page.workers().length, 0);
  });

  test("it says in plain words what is in its way", async (t) => {
    const world = await server.createWorld(DISC);
    const views = [
      site.view("nowhere"),
      `<sluice-view world="${world}" token="wrong"></sluice-view>`,
      "<sluice-view></sluice-view>",
      site.view(world, 'server="ftp://"'),
    ];
    const policy = strictPolicy(server.url).replace("'wasm-unsafe-eval'", "");
    const page = site.page(site.view(world) + views.join(""), { policy });
    const tab = await open(t, page, { allowed: /40[14]|Authentication|WebAssembly/ });
    await tab.reads("There is no such world here.");
    await tab.reads("You need an invitation link");
    await tab.reads("This view needs a world attribute.");
    await tab.reads("is not an http or https address");
    await tab.reads("This page cannot decode the picture.");

    const prepare = () => {
      HTMLCanvasElement.prototype.getContext = () => null;
    };
    await (await open(t, site.page(site.view(world)), { prepare })).reads("It needs WebGL 2");
  });

  test("/sluice.js is one file, which Node imports", async () => {
    const path = join(temporaryFolder(), "sluice.mjs");
    writeFileSync(path, (await server.get("/sluice.js")).bytes);
    const { connect } = await import(pathToFileURL(path).href);
    const subscription = { fields: ["dye"], codec: "compact" };
    const options = { url: server.url, world: await server.createWorld(DISC), token: server.admin };
    const client = await connect({ ...options, WebSocket, subscription });
    const cells: Json = await withDeadline(client.next("cells"), "a frame");
    client.close();
    assert.ok(Math.max(...cells.values()) > 0.9);
  });
});
