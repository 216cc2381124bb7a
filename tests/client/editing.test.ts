import assert from "node:assert/strict";
import { test } from "node:test";
import { mayPut } from "../../web_client/app/editing/rules.ts";
import { toSilhouette } from "../../web_client/app/editing/silhouette.ts";
import { SliderScale } from "../../web_client/app/panels/slider-scale.ts";
import { type Change, type PipesScene, World } from "../../web_client/client/index.ts";
import { hello } from "./worlds.ts";

type Pixel = [number, number, number, number];

/** Which pixels of a picture of 5 by 5, with a subject in its middle one, come out inside. */
function insideOf(ground: Pixel, subject: Pixel): number[] {
  const pixels = Array.from({ length: 25 }, (_, i) => (i === 12 ? subject : ground));
  const data = new Uint8ClampedArray(pixels.flat());
  toSilhouette({ data, width: 5, height: 5 } as ImageData);
  return [...pixels.keys()].filter((i) => data[4 * i] === 255 && data[4 * i + 3] === 255);
}

test("a silhouette is the subject, whether dark on light, light on dark, dim or cut out", () => {
  assert.deepEqual(insideOf([250, 250, 250, 255], [10, 10, 10, 255]), [12]);
  assert.deepEqual(insideOf([0, 0, 0, 255], [255, 255, 0, 255]), [12]);
  assert.deepEqual(insideOf([20, 20, 20, 255], [60, 60, 60, 255]), [12]);
  assert.deepEqual(insideOf([0, 0, 0, 0], [0, 0, 0, 255]), [12]);
});

test("a slider reaches both ends of its range, zero, and the values that people use", () => {
  const ranges: [least: number, most: number, usual: number][] = [
    [0, 1, 0.3],
    [0, 1e6, 1.5e-5],
    [-1000, 1000, 0],
    [0, 1000, 0.35],
    [1e-6, 1, 0.01],
  ];
  for (const [least, most, usual] of ranges) {
    const scale = new SliderScale(least, most);
    assert.deepEqual(
      [0, scale.toPlace(usual), 1].map((at) => scale.toValue(at)),
      [least, usual, most],
    );
    assert.ok(Math.abs(scale.toPlace(usual) - 0.5) < 0.4, `${usual} is at an end`);
  }
});

const PIPES: PipesScene = { kind: "pipes", size: [2, 1], cells: [64, 32] };

test("even an admin is offered only the objects that the world's kind takes", () => {
  const world = new World(hello({}, { scene: PIPES, role: "admin", ops: ["put"] }));
  assert.deepEqual([mayPut(world, "inlet"), mayPut(world, "obstacle")], [true, false]);
});

test("a map that is taken away leaves the scene as it would be without one", () => {
  const world = new World(hello({}, { scene: { ...PIPES, flow_map: "data:," } }));
  world.apply({ op: "set", maps: { flow_map: null } } as Change);
  assert.deepEqual(world.settings, PIPES);
});
