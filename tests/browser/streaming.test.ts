import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, type TestContext, test } from "node:test";
import WebSocket from "ws";
import {
  type Cells,
  type Client,
  type ClientOptions,
  type Color,
  connect,
  type Subscription,
} from "../../web_client/client/index.ts";
import { checksumOf } from "../client/checksum.ts";
import { BANDED } from "../client/worlds.ts";
import { withDeadline } from "../server/support/program.ts";
import { suiteServer } from "../server/support/server.ts";
import { suiteBrowser } from "./browser.ts";
import { isBright, isDark, linkTo, STILL } from "./pond.ts";

const DYE: Subscription = { fields: ["dye"], codec: "compact", rate: 60 };

/** A stripe that drifts right, in a world so slow that any device paints between its ticks. */
const DRIFT = {
  kind: "grid",
  size: [2, 1],
  cells: [128, 64],
  tick_rate: 5,
  edges: { left: { inflow: [0.2, 0] }, right: "open", bottom: "slip", top: "slip" },
  look: { glow: 0, ripple: 0 },
  objects: { ink: { type: "fill", box: { min: [0.1, 0], max: [0.3, 1] }, dye: [1, 0, 0] } },
};

interface Sighting {
  tick: number;
  /** The centre of the red light along the middle row, in metres. */
  x: number;
}

/** Runs in the page. */
async function watchPaints(count: number): Promise<Sighting[]> {
  const canvas = document
    .querySelector(".sluice-stage")
    ?.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const sightings: Sighting[] = [];
  while (sightings.length < count) {
    await new Promise(requestAnimationFrame);
    const row = new Uint8Array(4 * canvas.width);
    gl.readPixels(0, canvas.height / 2, canvas.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
    const reds = [...row].filter((_, i) => i % 4 === 0);
    const moment = reds.reduce((sum, red, x) => sum + red * x, 0);
    const x = (2 * moment) / reds.reduce((sum, red) => sum + red) / canvas.width;
    sightings.push({ tick: Number(canvas.dataset.tick), x });
  }
  return sightings;
}

/** Runs in the page. Steps a world three times. */
async function watchSteps(options: ClientOptions): Promise<{ client: Client; cells: Cells }> {
  const library = await import(`${options.url}/sluice.js`);
  const client: Client = await library.connect(options);
  let cells = await client.next("cells");
  while (cells.tick < 3)
    [cells] = await Promise.all([client.next("cells"), client.send({ op: "step" })]);
  return { client, cells };
}

/** An empty page with a content security policy, at an origin of its own. Returns its address. */
async function startSite(t: TestContext, policy: string): Promise<string> {
  const headers = { "content-type": "text/html", "content-security-policy": policy };
  const site = createServer((_, response) => response.writeHead(200, headers).end());
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    site.close();
    site.closeAllConnections();
  });
  return `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
}

describe("the stream in a page", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  test("the picture moves on between frames, and stands still in a pause", async (t) => {
    const world = await server.createWorld(DRIFT);
    const tab = await open(t, linkTo(server, world), { viewport: { width: 300, height: 150 } });
    await tab.sees('canvas[data-tick="0"]');
    await server.command(world, "resume");
    await tab.page.waitForFunction(
      () =>
        Number(
          document.querySelector(".sluice-stage")?.shadowRoot?.querySelector("canvas")?.dataset
            .tick,
        ) > 2,
    );
    const running = await tab.page.evaluate(watchPaints, 30);
    const between = running.flatMap(({ tick, x }, i) =>
      running[i - 1]?.tick === tick ? [x - (running[i - 1]?.x ?? x)] : [],
    );
    const forwards = between.filter((step) => step > 0.0005);
    assert.ok(forwards.length > between.length / 2, JSON.stringify(running));

    await server.command(world, "pause");
    const { tick } = (await server.get(`/v1/worlds/${world}`)).json;
    await tab.reads("Paused");
    await tab.sees(`canvas[data-tick="${tick}"]`);
    const paused = (await tab.page.evaluate(watchPaints, 5)).slice(1);
    assert.equal(new Set(paused.map(({ x }) => x)).size, 1);
  });

  test("a stroke shows before the server applies it, and is no brighter after", async (t) => {
    const world = await server.createWorld({ ...STILL, cells: [256, 128], look: { ripple: 0 } });
    await server.command(world, "set", { play: { ops: ["dye", "valve"] } });
    const tab = await open(t, linkTo(server, world, server.token("play", { dye: [0.3, 0, 0] })));
    await tab.sees('canvas[data-tick="0"]');
    await tab.drag([0.5, 0.6], [1.5, 0.6]);
    let echoed: Color = [0, 0, 0];
    await tab.showsAt([1.4, 0.6], (color) => {
      echoed = color;
      return isBright(color);
    });
    await tab.showsAt([1.4, 0.4], isDark);

    // The tap's change follows the stroke on the same socket.
    await tab.page.locator(".valve").click();
    await tab.sees('.valve[aria-checked="true"]');
    await server.command(world, "step");
    await tab.sees('canvas[data-tick="1"]');
    await tab.showsAt([1.4, 0.6], ([red]) => Math.abs(red - echoed[0]) < 10);
  });

  for (const [place, policy, workers] of [
    ["four workers", "worker-src blob:", 4],
    ["its own thread, if it forbids workers", "worker-src 'none'", 0],
  ] as const) {
    test(`a page of another origin decodes bands in ${place}`, async (t) => {
      const options = {
        url: server.url,
        token: server.admin,
        world: await server.createWorld(BANDED),
      };
      const tab = await open(t, await startSite(t, policy), {
        prepare: () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 }),
        allowed: /worker-src/,
      });
      const inNode = await connect({ ...options, WebSocket, subscription: DYE });
      t.after(() => inNode.close());
      const expected = inNode.next("cells", ({ tick }) => tick === 3);
      const watched = await tab.page.evaluateHandle(watchSteps, { ...options, subscription: DYE });
      const checksum = await tab.page.evaluate(
        checksumOf,
        await watched.evaluateHandle(({ cells }) => cells.values()),
      );
      assert.equal(checksum, checksumOf((await expected).values()));
      assert.equal(tab.page.workers().length, workers);

      const ends = tab.page.workers().map((each) => new Promise((done) => each.on("close", done)));
      await watched.evaluate(({ client }) => client.close());
      await withDeadline(Promise.all(ends), "the workers to end");
    });
  }
});
