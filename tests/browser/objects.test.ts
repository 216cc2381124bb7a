import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Point } from "../../web_client/client/index.ts";
import { suiteServer } from "../server/support/server.ts";
import { type Cover, suiteBrowser } from "./browser.ts";
import { isBright, isGreen, linkTo, STILL } from "./pond.ts";

// No letter of it is the same upside down or in a mirror.
const WORD = [
  "................",
  "................",
  ".###..#....###..",
  ".#....#....#.#..",
  ".##...#....###..",
  ".#....#....#....",
  ".#....###..#....",
  "................",
];

/** Runs in the page. White on transparent, with a pixel for each `#`. */
function drawPng(rows: string[]): string {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: rows[0]?.length, height: rows.length });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "white";
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) if (letter === "#") context.fillRect(x, y, 1, 1);
  }
  return canvas.toDataURL();
}

/** The middle of each such pixel of the word, in a world of 2 m by 1 m. */
function middles(letter: string): Point[] {
  return WORD.flatMap((row, y) =>
    [...row].flatMap((each, x): Point[] =>
      each === letter ? [[(x + 0.5) / 8, 1 - (y + 0.5) / 8]] : [],
    ),
  );
}

const body = (name: string) => `:is(#obstacles, #gates) [data-name="${name}"]`;

describe("the objects", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  /** Checks that the solver has a solid at the points inside, and fluid at the others. */
  async function solidIn(world: string, { inside, outside }: Cover): Promise<void> {
    const { json } = await server.command(world, "sample", { at: [...inside, ...outside] });
    const isSolid = json.values.map((value: number | null) => value === null);
    assert.deepEqual(isSolid, [...inside.map(() => true), ...outside.map(() => false)]);
  }

  test("a PNG of a word is an obstacle, drawn the right way up, that holds no dye", async (t) => {
    const tab = await open(t, "about:blank");
    const word = { type: "obstacle", image: await tab.page.evaluate(drawPng, WORD) };
    const sea = { type: "fill", box: { min: [0, 0], max: [2, 1] }, dye: [0, 0.5, 0] };
    const world = await server.createWorld({ ...STILL, objects: { word, sea } });
    await server.command(world, "step");
    await tab.page.goto(linkTo(server, world));

    const letters = { inside: middles("#"), outside: middles(".") };
    await tab.drawsAt(body("word"), letters);
    await solidIn(world, letters);
    const { bytes } = await server.get(`/v1/worlds/${world}/fields/dye.npy`);
    // The file ends with 32 rows of 64 cells, of three floats each.
    const green = ([x, y]: Point) =>
      bytes.readFloatLE(bytes.length - 12 * (32 * 64 - (64 * 32 * y + 32 * x)) + 4);
    assert.deepEqual(new Set(letters.inside.map(green)), new Set([0]));
    assert.ok(letters.outside.every((at) => green(at) > 0.49));
    // The canvas lies under the drawing. These are the top of the F, and where a flip would put it.
    await tab.showsAt([0.44, 0.69], (color) => !isBright(color));
    await tab.showsAt([0.44, 0.31], isGreen);

    await server.command(world, "set", { name: "word", values: { invert: true } });
    await tab.drawsAt(body("word"), { inside: letters.outside, outside: letters.inside });
  });

  test("lines and polygons are drawn where the solver has them, placed and turned", async (t) => {
    const corner = [
      [0, 0],
      [0.6, 0],
      [0, 0.3],
    ];
    const objects = {
      wedge: { type: "obstacle", polygon: corner, position: [0.5, 0.5], rotation: Math.PI / 2 },
      bend: {
        type: "obstacle",
        line: {
          points: [
            [1.2, 0.2],
            [1.7, 0.2],
            [1.7, 0.8],
          ],
          width: 0.12,
        },
      },
      pin: { type: "obstacle", point: [1, 0.8] },
    };
    const covers: Record<string, Cover> = {
      wedge: {
        inside: [
          [0.45, 0.26],
          [0.6, 0.55],
        ],
        outside: [
          [0.42, 0.65],
          [0.25, 0.42],
        ],
      },
      bend: {
        inside: [
          [1.3, 0.2],
          [1.7, 0.2],
          [1.7, 0.7],
        ],
        outside: [
          [1.5, 0.4],
          [1.7, 0.92],
        ],
      },
    };
    const world = await server.createWorld({ ...STILL, objects });
    await server.command(world, "step");
    const tab = await open(t, linkTo(server, world));
    for (const [name, cover] of Object.entries(covers)) {
      await tab.drawsAt(body(name), cover);
      await solidIn(world, cover);
    }
    await tab.drawsAt(body("pin"), { inside: [[1, 0.8]], outside: [[1.03, 0.8]] });
  });

  test("a gate and a drain have wheels, and the gate slides as the world ticks", async (t) => {
    const box = { min: [0.9, 0.1], max: [1.1, 0.5] };
    const objects = {
      door: { type: "gate", box, opening: 0, travel: 1 },
      plug: { type: "drain", circle: { center: [0.3, 0.5], radius: 0.1 } },
    };
    const world = await server.createWorld({ ...STILL, objects });
    const tab = await open(t, linkTo(server, world));
    await tab.drawsAt("#drains path", { inside: [[0.3, 0.58]], outside: [[0.3, 0.62]] });
    await tab.page.getByRole("switch", { name: "plug" }).click();
    await tab.sees('.valve[data-name="plug"][aria-checked="false"]');
    await tab.page.getByRole("switch", { name: "door" }).click();
    await tab.sees('.valve[data-name="door"][aria-checked="true"]');

    await server.command(world, "step", { ticks: 30 });
    const halfOpen: Cover = {
      inside: [
        [1, 0.35],
        [1, 0.65],
      ],
      outside: [
        [1, 0.25],
        [1, 0.75],
      ],
    };
    await tab.drawsAt(body("door"), halfOpen);
    await solidIn(world, halfOpen);
  });

  test("what spins or glides is drawn where it is at the picture's tick", async (t) => {
    const box = { min: [1.2, 0.45], max: [1.8, 0.55] };
    const objects = {
      fan: { type: "obstacle", box, motion: { spin: Math.PI / 2 } },
      hero: { type: "obstacle", circle: { center: [0.2, 0.5], radius: 0.08 } },
    };
    const world = await server.createWorld({ ...STILL, objects });
    const tab = await open(t, linkTo(server, world));
    const heroAt = (x: number) =>
      tab.drawsAt(body("hero"), {
        inside: [
          [x - 0.07, 0.5],
          [x + 0.07, 0.5],
        ],
        outside: [],
      });
    await heroAt(0.2);
    await server.command(world, "move", { name: "hero", to: [0.8, 0.5], seconds: 1 });
    await server.command(world, "put", {
      name: "after",
      object: { type: "obstacle", point: [1, 0.9] },
    });
    await tab.page.locator(body("after")).waitFor({ state: "attached" });
    await heroAt(0.2);

    await server.command(world, "step", { ticks: 30 });
    await heroAt(0.5);
    await tab.drawsAt(body("fan"), {
      inside: [[1.7, 0.7]],
      outside: [
        [1.7, 0.3],
        [1.75, 0.5],
      ],
    });
    await server.command(world, "step", { ticks: 40 });
    await heroAt(0.8);
  });

  test("labelled probes show their values, and a trigger on the clock its label", async (t) => {
    const objects = {
      half: { type: "fill", box: { min: [0, 0], max: [1, 1] }, dye: [0.25, 0, 0] },
      spot: { type: "probe", label: "<i>Spot</i>", point: [0.5, 0.5], unit: "g/l" },
      share: {
        ...{ type: "probe", label: "Share", box: { min: [0.5, 0.25], max: [1.5, 0.5] } },
        ...{ reduce: "fraction", threshold: 0.1 },
      },
      clock: { type: "probe", label: "Clock", measure: "time", unit: "s" },
      unnamed: { type: "probe", point: [1.5, 0.5] },
      late: { type: "trigger", label: "Time is up", probe: "clock", above: 0.15 },
    };
    const world = await server.createWorld({ ...STILL, objects });
    await server.command(world, "step", { ticks: 6 });
    const tab = await open(t, linkTo(server, world));
    for (const text of ["<i>Spot</i> 0.250 g/l", "Share 50%", "Clock 0.100 s"])
      await tab.reads(text);
    assert.equal(await tab.page.locator(".probe, .goal, .banner").count(), 3);
    await server.command(world, "step", { ticks: 6 });
    await tab.sees('.banner:text-is("Time is up")');
  });
});
