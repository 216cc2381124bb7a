import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Point } from "../../web_client/client/index.ts";
import { type Json, suiteServer } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { suiteBrowser, toPixels } from "./browser.ts";
import { isBlue, isDark, isGreen, isRed, linkTo, STILL } from "./pond.ts";

const OPEN_WATER = { kind: "grid", size: [2, 1], cells: [64, 32] };
const STROKE_SECONDS = 0.4;

/** Runs in the page. */
function drawPictures(): { word: string; flag: string } {
  const draw = (paint: (context: CanvasRenderingContext2D) => void) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 64 });
    paint(canvas.getContext("2d") as CanvasRenderingContext2D);
    return canvas.toDataURL();
  };
  const word = draw((context) => {
    Object.assign(context, { font: "bold 36px DejaVu Sans", fillStyle: "white" });
    context.fillText("HI", 44, 45);
  });
  const flag = draw((context) => {
    for (const [fillStyle, left, top] of [
      ["red", 0, 0],
      ["lime", 64, 0],
      ["blue", 0, 32],
    ] as const)
      Object.assign(context, { fillStyle }).fillRect(left, top, 64, 32);
  });
  return { word, flag };
}

describe("what drives a world in a page", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  /** A field of 32 rows of 64 cells, which is what its file ends with. */
  async function readField(world: string, field: string, channels: number): Promise<Float32Array> {
    const { bytes } = await server.get(`/v1/worlds/${world}/fields/${field}.npy`);
    return new Float32Array(new Uint8Array(bytes.subarray(-4 * channels * 32 * 64)).buffer);
  }

  async function step(world: string, ticks: number): Promise<void> {
    const witness = await Socket.open(server, world);
    await witness.ask({ op: "subscribe", summary: 60 });
    await server.command(world, "step", { ticks });
    await witness.next(({ type, tick }) => type === "summary" && tick === ticks);
  }

  const total = (values: Float32Array) => values.reduce((sum, value) => sum + Math.abs(value), 0);

  test("a PNG of a word deflects a jet, and an image loads as dye the right way up", async (t) => {
    const tab = await open(t, "about:blank");
    const { word, flag } = await tab.page.evaluate(drawPictures);
    const jet = {
      type: "emitter",
      circle: { center: [0.2, 0.5], radius: 0.08 },
      velocity: [2, 0],
      dye: [1, 0, 0],
    };
    async function dyeBehind(objects: object): Promise<[world: string, red: number]> {
      const world = await server.createWorld({ ...OPEN_WATER, objects: { jet, ...objects } });
      await step(world, 160);
      return [world, (await readField(world, "dye", 3))[3 * (16 * 64 + 44)] as number];
    }
    const [, free] = await dyeBehind({});
    const [world, sheltered] = await dyeBehind({ word: { type: "obstacle", image: word } });
    assert.ok(free > 0.3 && sheltered < free / 10, `${free} without it, and ${sheltered} with`);
    await tab.page.goto(linkTo(server, world));
    await tab.showsAt([0.5, 0.5], isRed);
    await tab.showsAt([1.39, 0.5], (color) => !isRed(color));

    const objects = { flag: { type: "fill", image: flag } };
    await tab.page.goto(linkTo(server, await server.createWorld({ ...STILL, objects })));
    await tab.showsAt([0.5, 0.75], isRed);
    await tab.showsAt([1.5, 0.75], isGreen);
    await tab.showsAt([0.5, 0.25], isBlue);
  });

  test("one stroke adds the same dye and motion from a mouse of 30, 60 or 240 Hz", async (t) => {
    const { page } = await open(t, "about:blank");
    const session = await page.context().newCDPSession(page);
    async function strokeAt(hertz: number): Promise<number[]> {
      const world = await server.createWorld(OPEN_WATER);
      const witness = await Socket.open(server, world);
      await page.goto(linkTo(server, world, server.token("play", { dye: [1, 0, 0] })));
      await page.locator("canvas[data-tick]").waitFor();
      const start = Date.now() / 1000;
      const send = (type: Json, share: number) => {
        const [x, y] = toPixels([0.6 + 0.48 * share, 0.5]);
        const timestamp = start + share * STROKE_SECONDS;
        return session.send("Input.dispatchMouseEvent", { type, x, y, timestamp, button: "left" });
      };
      const samples = hertz * STROKE_SECONDS;
      await send("mousePressed", 0);
      await Promise.all(
        Array.from({ length: samples }, (_, i) => send("mouseMoved", (i + 1) / samples)),
      );
      await send("mouseReleased", 1);
      // The cursor follows the stroke on the same socket.
      await page.mouse.move(...toPixels([1.8, 0.5]));
      await witness.next((message) => message.cursors?.[0]?.at[0] > 1.7);
      await step(world, 4);
      return [
        total(await readField(world, "dye", 3)),
        total(await readField(world, "velocity", 2)),
      ];
    }
    const usual = await strokeAt(60);
    for (const hertz of [30, 240]) {
      const ratios = (await strokeAt(hertz)).map((sum, i) => sum / (usual[i] as number));
      assert.ok(
        ratios.every((ratio) => Math.abs(ratio - 1) < 0.05),
        `${ratios} at ${hertz} Hz`,
      );
    }
  });

  test("an emitter moves by itself, and a script's 16 dabs in a tick all apply", async (t) => {
    const motion = {
      path: [
        [0.2, 0.8],
        [1.8, 0.8],
      ],
      period: 2,
    };
    const pen = {
      type: "emitter",
      circle: { center: [0.2, 0.8], radius: 0.06 },
      dye: [0, 1, 0],
      motion,
    };
    const world = await server.createWorld({ ...STILL, look: { glow: 0 }, objects: { pen } });
    const tab = await open(t, linkTo(server, world));
    const places = Array.from({ length: 16 }, (_, i): Point => [0.1 + 0.12 * i, 0.3]);
    const options = { url: server.url, token: server.token("play"), world };
    const script = await tab.page.evaluateHandle(
      async ({ options, places }) => {
        const client = await (await import(`${options.url}/sluice.js`)).connect(options);
        const dabs = places.map((at) => ({ op: "dye", at, radius: 0.04, dye: [1, 0, 0] }));
        return { replies: await Promise.all(dabs.map((dab) => client.send(dab))) };
      },
      { options, places },
    );
    const ticks = await script.evaluate(({ replies }) => replies.map(({ tick }) => tick));
    assert.equal(new Set(ticks).size, 1);
    await server.command(world, "step", { ticks: 30 });
    for (const at of places) await tab.showsAt(at, isRed);
    await tab.showsAt([0.9, 0.8], isGreen);
    await tab.showsAt([1.5, 0.8], isDark);
  });
});
