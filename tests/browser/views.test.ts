import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { decode } from "@msgpack/msgpack";
import type { Color, Subscription } from "../../web_client/client/index.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { POND, suiteServer } from "../server/support/server.ts";
import { suiteBrowser, type Tab } from "./browser.ts";
import { isBright, linkTo } from "./pond.ts";

const isOrange = ([r, g, b]: Color) => r > g && g > b && r > b + 50;
const isAzure = ([r, g, b]: Color) => isOrange([b, g, r]);
const isPink = ([r, g, b]: Color) => isOrange([r, b, g]);
const isTeal = ([r, g, b]: Color) => isOrange([g, b, r]);
const isZero = (color: Color) => Math.max(...color) < 30;

/** Wind of 1 m/s from the left, at a post. */
const WIND = {
  ...POND,
  cells: [64, 32],
  edges: { left: { inflow: [1, 0] }, right: "open", bottom: "slip", top: "slip" },
  objects: { post: { type: "obstacle", box: { min: [0.75, 0.375], max: [1, 0.625] } } },
};

/** Runs in the page. How opaque the arrows and tracers are in all, and a digest of where. */
function readOverlay(canvas: HTMLCanvasElement): { ink: number; moment: number } {
  const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
  const alphas = [...(pixels ?? [])].filter((_, i) => i % 4 === 3);
  return {
    ink: alphas.reduce((sum, alpha) => sum + alpha / 255, 0),
    moment: alphas.reduce((sum, alpha, i) => sum + alpha * i, 0),
  };
}

async function legendMarks(tab: Tab): Promise<number[]> {
  const marks = await tab.page.locator(".marks span").allTextContents();
  return marks.map((mark) => Number(mark.replace("−", "-")));
}

describe("seeing inside", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  async function stepped(scene: object, ticks: number): Promise<string> {
    const world = await server.createWorld(scene);
    await server.command(world, "step", { ticks });
    return world;
  }

  test("a choice outlasts a reload, and only the fields that it needs are asked for", async (t) => {
    const tab = await open(t, "about:blank");
    const asked: string[] = [];
    tab.page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => {
        const { fields } = decode(payload as Buffer) as Subscription;
        if (fields && asked.at(-1) !== fields.join()) asked.push(fields.join());
      }),
    );
    await tab.page.goto(linkTo(server, await stepped(WIND, 20)));
    await tab.sees('canvas[data-field="dye"]');
    await tab.seesNo("#legend");
    await tab.choose("Divergence");
    await tab.reads("Divergence 1/s");
    await tab.choose("Arrows");
    await tab.sees("#arrow-key");

    await tab.page.reload();
    await tab.sees('canvas[data-field="divergence"] + .flow');
    await tab.choose("Arrows");
    await tab.seesNo(".flow");
    await tab.choose("Dye");
    await tab.sees('canvas[data-field="dye"]');
    assert.deepEqual(asked, ["dye", "divergence", "divergence,velocity", "divergence", "dye"]);
  });

  test("pressure is high before a post and low beside it, on a scale in pascals", async (t) => {
    const tab = await open(t, `${linkTo(server, await stepped(WIND, 20))}&show=pressure`);
    await tab.showsAt([0.7, 0.5], isOrange);
    await tab.showsAt([0.92, 0.66], isAzure);
    await tab.reads("Pressure Pa");
    // Water at 1 m/s comes to rest with 500 Pa, and the post blocks a quarter of its way.
    const [low, middle, high = 0] = await legendMarks(tab);
    assert.deepEqual([low, middle], [-high, 0]);
    assert.ok(high >= 500 && high <= 4000, `${high}`);
  });

  test("vorticity has opposite signs on a post's two sides, and solid shows the post", async (t) => {
    const tab = await open(t, `${linkTo(server, await stepped(WIND, 20))}&show=vorticity`);
    await tab.showsAt([0.9, 0.65], isAzure);
    await tab.showsAt([0.9, 0.35], isOrange);
    await tab.showsAt([0.3, 0.8], isZero);
    await tab.choose("Solid");
    await tab.sees('canvas[data-field="solid"]');
    await tab.showsAt([0.9, 0.5], isBright);
    await tab.showsAt([0.9, 0.65], isZero);
  });

  test("velocity's hue tells left from right, and its legend is in m/s", async (t) => {
    const blowing = (speed: number) => ({ inflow: [speed, 0] });
    for (const [edges, fits] of [
      [{ left: blowing(1.9), right: "open" }, isPink],
      [{ left: "open", right: blowing(-1.9) }, isTeal],
    ] as const) {
      const world = await stepped({ ...WIND, objects: {}, edges: { ...WIND.edges, ...edges } }, 3);
      const tab = await open(t, `${linkTo(server, world)}&show=velocity`);
      await tab.showsAt([1, 0.5], fits);
      await tab.reads("Velocity m/s");
      await tab.reads("2 at the rim");
    }
  });

  test("tracers lie over the dye, and move when the world does", async (t) => {
    const world = await stepped(WIND, 5);
    const tab = await open(t, `${linkTo(server, world)}&with=tracers`);
    const before = await tab.page.locator(".flow").evaluate(readOverlay);
    assert.ok(before.ink > 1000, `${before.ink}`);
    await server.command(world, "step", { ticks: 3 });
    const deadline = Date.now() + PATIENCE_MS;
    while ((await tab.page.locator(".flow").evaluate(readOverlay)).moment === before.moment)
      assert.ok(Date.now() < deadline, "the tracers never moved");
  });

  test("the stats have the top speed, the residual and the time of each pass", async (t) => {
    const world = await stepped(WIND, 70);
    const tab = await open(t, linkTo(server, world));
    await tab.choose("Stats");
    const { stats } = (await server.get(`/v1/worlds/${world}`)).json;
    await tab.sees(`.stat:has-text("Top speed"):has-text("${stats.top_speed.toPrecision(3)} m/s")`);
    await tab.sees('.stat:has-text("Residual"):has-text("%")');
    await tab.sees('.stat:has-text("Stream"):has-text("Mbit/s")');
    await tab.sees('.stat:has-text("Tier"):has-text("0")');
    const passes = await tab.page.locator("#passes dt").allTextContents();
    assert.ok(passes.length > 3, `${passes}`);
    assert.deepEqual(passes.sort(), Object.keys(stats.passes).sort());
  });
});
