import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { SluiceView } from "../../web_client/element/index.ts";
import { ReverseProxy } from "../client/proxy.ts";
import { BANDED } from "../client/worlds.ts";
import { temporaryFolder } from "../server/support/program.ts";
import { type Json, POND, startServer } from "../server/support/server.ts";
import { suiteBrowser } from "./browser.ts";
import { startNginx } from "./nginx.ts";
import { isRed, linkTo, STILL } from "./pond.ts";
import { hasRed, shows, suiteSite } from "./site.ts";

const INK = { type: "fill", box: { min: [0, 0], max: [1, 1] }, dye: [1, 0, 0] };

/** Runs in the page. Keeps the length of the longest message that any socket gets. */
function watchMessages(): void {
  const seen = { longest: 0 };
  window.WebSocket = class extends WebSocket {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        seen.longest = Math.max(seen.longest, data.byteLength);
      });
    }
  };
  Object.assign(window, { seen });
}

describe("a page keeps going", () => {
  const open = suiteBrowser();
  const site = suiteSite();
  const { server } = site;

  test("through a restart of the server, and misses no event", async (t) => {
    const options = { data: temporaryFolder(), args: ["--origin", site.url] };
    const own = await startServer(t, options);
    const proxy = await ReverseProxy.start(t, own, "/fluid");
    const world = await own.createWorld(POND);
    const page = site.page(site.view(world), { root: proxy.url, policy: "worker-src blob:" });
    const tab = await open(t, page, { allowed: /ERR_|WebSocket/ });
    const view = tab.page.locator("sluice-view");
    await tab.sees("canvas[data-tick]");
    const edges = await view.evaluateHandle((element) => {
      const heard: string[] = [];
      element.addEventListener("sluice-trigger", (event: Json) => heard.push(event.detail.edge));
      return heard;
    });

    proxy.cut();
    await own.stop();
    await tab.reads("Reconnecting…");
    await own.start(options);
    await own.command(world, "valve", { name: "tap", opening: 1 });
    await own.command(world, "step", { ticks: 5 });
    proxy.mend();
    await shows(view, [0.5, 0.5], hasRed);
    await tab.seesNo("#notice");
    assert.deepEqual(await edges.jsonValue(), ["enter"]);
  });

  test("under nginx, with TLS and a path prefix: the room, and a view in another site", async (t) => {
    const root = await startNginx(t, server);
    const world = await server.createWorld({ ...STILL, objects: { ink: INK } });
    const link = linkTo(server, world).replace(server.url, root);
    const tab = await open(t, link, { ignoreHTTPSErrors: true });
    await tab.showsAt([0.5, 0.5], isRed);

    const sources = [
      `script-src ${root}/ 'wasm-unsafe-eval'`,
      "worker-src blob:",
      `connect-src ${root}/ ${root.replace("http", "ws")}/`,
    ].join("; ");
    await tab.page.goto(site.page(site.view(world), { root, policy: sources }));
    await shows(tab.page.locator("sluice-view"), [0.5, 0.5], hasRed);
  });

  test("with `max_message`, on frames that are larger", async (t) => {
    const world = await server.createWorld(BANDED);
    const tab = await open(t, site.page(`<div class="gap"></div>${site.view(world)}`), {
      prepare: watchMessages,
    });
    const view = tab.page.locator("sluice-view");
    await view.locator("#picture[style]").waitFor();
    const largest = await view.evaluate(async (element: SluiceView) => {
      element.client?.subscribe({ max_message: 2048 });
      element.scrollIntoView();
      return (await element.client?.next("frame"))?.data.length ?? 0;
    });
    await tab.sees("canvas[data-tick]");
    assert.ok(largest > 2048, `a frame of ${largest} bytes`);
    assert.ok((await tab.page.evaluate(() => (window as Json).seen.longest)) <= 2048);
  });
});
