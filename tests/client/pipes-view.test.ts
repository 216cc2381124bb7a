import assert from "node:assert/strict";
import { test } from "node:test";
import { readChoice, writeChoice } from "../../web_client/app/choice.ts";
import { type Look, type PipesScene, World } from "../../web_client/client/index.ts";
import { rampMap, toSrgb } from "../../web_client/views/colours.ts";
import { COLOURINGS, lookFor, scaleOf } from "../../web_client/views/pipes/colouring.ts";
import { type Bounds, findFixtures } from "../../web_client/views/pipes/fixtures.ts";
import { Run } from "../../web_client/views/pipes/runs.ts";
import { indexTanks, TANKS_PER_TILE } from "../../web_client/views/pipes/tank-index.ts";
import type { Vec2 } from "../../web_client/views/vectors.ts";
import { hello } from "./worlds.ts";

const pipe = (...points: Vec2[]) => ({ type: "pipe" as const, line: { points, width: 0.25 } });

/** A world of 16 m by 8 m, in which the player owns `mine`. */
function plant(objects: PipesScene["objects"], maxRadius = 10): World {
  const play = { max_radius: maxRadius };
  const scene: PipesScene = { kind: "pipes", size: [16, 8], cells: [128, 64], play, objects };
  return new World(hello({}, { scene, owners: { mine: "first" } }));
}

/** The name that a drag puts, and its points to the millimetre. */
function lay(world: World, start: Vec2, ...path: Vec2[]): [string, string] | undefined {
  const run = new Run(world, start);
  for (const point of path) run.extend(point);
  const [command] = run.finish("new");
  if (command?.op !== "put" || command.object.type !== "pipe") return undefined;
  const points = command.object.line?.points.map((point) => point.map((x) => +x.toFixed(3)));
  return [command.name, points?.join(" ") ?? ""];
}

test("a shaky drag that turns a corner lays one pipe with one square bend", () => {
  const world = plant({ main: pipe([0, 1], [16, 1]) });
  const up = [2, 3, 4, 5].map((y): Vec2 => [2 + 0.1 * (y % 2) * (5 - y), y]);
  const along = [3, 4, 5, 6].map((x): Vec2 => [x, 5 + 0.15 * (x % 2)]);
  assert.deepEqual(lay(world, [2, 1.2], ...up, ...along), ["new", "2,1 2,5 6,5"]);
  assert.equal(lay(world, [2, 3], [2.1, 3]), undefined);
});

test("a run joins a pipe where it was moved and turned to, an outlet's middle and a tank's wall", () => {
  const world = plant({
    turned: { ...pipe([0, 1], [4, 1]), position: [8, 4], rotation: Math.PI / 2 },
    out: { type: "outlet", circle: { center: [12, 6], radius: 0.1 } },
    vat: { type: "tank", box: { min: [2, 2], max: [4, 6] } },
  });
  assert.deepEqual(lay(world, [8.2, 3], [12.1, 5.9]), ["new", "8,3 12,6"]);
  assert.deepEqual(lay(world, [7.9, 5], [4.2, 5]), ["new", "8,5 4,5"]);
});

test("a run from either end of one's own pipe lengthens it, as far as the scene allows", () => {
  const objects = { mine: pipe([2, 2], [4, 2]), theirs: pipe([2, 6], [4, 6]) };
  assert.deepEqual(lay(plant(objects), [4.1, 2.1], [4, 4]), ["mine", "2,2 4,2 4,4"]);
  assert.deepEqual(lay(plant(objects), [1.9, 2], [2, 4]), ["mine", "4,2 2,2 2,4"]);
  assert.deepEqual(lay(plant(objects), [4.1, 6], [4, 4]), ["new", "4,6 4,4"]);
  assert.deepEqual(lay(plant(objects, 0.5), [4.1, 2.1], [4, 4]), ["new", "4,2 4,4"]);
});

test("a tank is drawn where it is on its way", () => {
  const world = plant({ vat: { type: "tank", box: { min: [2, 2], max: [4, 6] } } });
  const poses = new Map([["vat", { position: [9, 3] as Vec2, rotation: 0 }]]);
  assert.deepEqual(findFixtures(world, new Map(), poses).tanks[0]?.center, [9, 3]);
});

test("each of 4,096 tanks that stand wall to wall is listed at its middle", () => {
  const tanks = Array.from(
    { length: 4096 },
    (_, i): Bounds => ({
      center: [(i % 64) + 0.5, Math.floor(i / 64) + 0.5],
      reach: [0.49, 0.49],
    }),
  );
  const index = indexTanks(tanks, [64, 64], [256, 256]);
  tanks.forEach(({ center: [x, y] }, i) => {
    assert.equal(index[TANKS_PER_TILE * (4 * y * 256 + 4 * x)], i);
  });
});

test("a ramp colours only what the look names, and has a legend in that unit", () => {
  const ramp: Look["ramp"] = [
    [0, 0, 0],
    [2, 0, 0],
    [2, 4, 0],
  ];
  const look: Look = { ramp, ramp_by: "speed", glow: 1 };
  assert.deepEqual(lookFor("dye", look), { glow: 1 });
  assert.equal(scaleOf("dye", look, 3, false), undefined);
  assert.equal(scaleOf("pressure", look, 3, true)?.ramp, undefined);
  assert.deepEqual(scaleOf("speed", look, 3, false), {
    ...COLOURINGS.speed,
    middle: 0,
    limit: 3,
    ramp,
  });
  assert.equal(scaleOf("dye", { ramp }, 3, false)?.limit, 1);
  assert.deepEqual(rampMap(ramp)(0.75, 0), toSrgb([1 - Math.exp(-2), 1 - Math.exp(-2), 0]));
});

test("the address names the dye once a scene prefers another field", () => {
  const offer = { fields: COLOURINGS, switches: {}, preferred: "speed" };
  assert.equal(readChoice("", offer).field, "speed");
  assert.equal(writeChoice("", { field: "dye", switches: [] }, offer), "#show=dye");
});
