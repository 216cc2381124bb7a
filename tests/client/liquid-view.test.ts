// What the view of a liquid works out from its pictures.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Picture } from "../../web_client/client/index.ts";
import { Froth } from "../../web_client/views/liquid/froth.ts";
import { measureLevels } from "../../web_client/views/liquid/levels.ts";
import type { Tank } from "../../web_client/views/liquid/tank.ts";
import { Tinter } from "../../web_client/views/liquid/tints.ts";
import { Pace } from "../../web_client/views/pace.ts";
import { Playback } from "../../web_client/views/playback.ts";

const TANK: Tank = {
  size: [2, 1, 0],
  spacing: 0.05,
  tickRate: 60,
  density: 1000,
  background: [0, 0, 0],
  ramp: [],
};
const COLUMNS = 40;

/** Water 0.5 m deep, row by row, and last a lone drop. `slip` is how far each has just moved. */
function pool(tick: number, slip: (particle: number) => number = () => 0): Picture {
  const sites = Array.from({ length: 10 * COLUMNS }, (_, i) => [
    i % COLUMNS,
    Math.floor(i / COLUMNS),
  ]);
  const positions = Float32Array.from([...sites, [20, 18]].flat(), (site) => (site + 0.5) * 0.05);
  const earlier = positions.map((value, i) => (i % 2 === 0 ? value - slip(i / 2) : value));
  return {
    epoch: 1,
    tick,
    count: positions.length / 2,
    dimensions: 2,
    positions,
    values: {},
    isShell: false,
    pointSize: 1,
    before: { tick: tick - 2, positions: earlier },
    bodies: { boat: { position: [tick, 0], rotation: 0 } },
  };
}

const foamInRow = (traits: Float32Array, row: number) => traits[2 * (row * COLUMNS + 20)] as number;

test("foam forms where the surface churns, not in a current or the deep, and then fades", () => {
  assert.equal(
    foamInRow(
      new Froth().follow(
        pool(2, () => 0.05),
        TANK,
      ),
      9,
    ),
    0,
  );
  const froth = new Froth();
  const churned = froth.follow(
    pool(2, (i) => (i % 2 === 0 ? 0.05 : -0.05)),
    TANK,
  );
  assert.ok(foamInRow(churned, 9) > 0.9);
  assert.equal(foamInRow(churned, 3), 0);
  const later = [4, 120].map((tick) => foamInRow(froth.follow(pool(tick), TANK), 9));
  assert.deepEqual(
    later.map((foam) => foam.toFixed(1)),
    ["1.0", "0.1"],
  );
});

test("a lone drop is told from the crowd, and does not raise the level", () => {
  const picture = pool(2);
  const traits = new Froth().follow(picture, TANK);
  assert.deepEqual([traits.at(-3), traits.at(-1)], [1, 0]);
  const { heights } = measureLevels(picture, traits, TANK);
  assert.ok(
    heights.every((height) => Math.abs(height - 0.5) < 1e-4),
    `${heights}`,
  );
});

test("pictures that line up are glided between, bodies too, and others are jumped to", () => {
  const playback = new Playback();
  playback.take(pool(2), 60, 0);
  assert.equal(playback.at(0).tick, 2);
  playback.take(pool(4), 60, 1000 / 30);
  const halfway = playback.at(1000 / 20);
  assert.deepEqual(
    [halfway.tick, halfway.placements.get("boat")?.position[0]].map((v) => v?.toFixed(3)),
    ["3.000", "3.000"],
  );
  assert.equal(playback.at(500).tick, 4);
  playback.take(pool(9), 60, 600);
  assert.equal(playback.at(600).tick, 9);
  playback.take({ ...pool(11), epoch: 2 }, 60, 630);
  assert.equal(playback.at(630).tick, 11);
});

test("density's scale is about the liquid's own, and a thin surface does not stretch it", () => {
  const values = { density: Float32Array.of(600, 1000, 1018) };
  const { scale } = new Tinter("density").tint({ ...pool(2), values }, TANK) ?? {};
  assert.deepEqual([scale?.middle, scale?.limit], [1000, 20]);
  assert.equal(new Tinter("pressure").tint({ ...pool(2), values }, TANK), undefined);
});

test("strong dye keeps its hue, and goes through the look's ramp", () => {
  const picture = { ...pool(2), values: { dye: Float32Array.of(4, 2, 0, 0.25, 0, 0.25) } };
  const tints = (tank: Tank) => [...(new Tinter("dye").tint(picture, tank)?.tints ?? [])];
  assert.deepEqual(tints(TANK), [1, 0.5, 0, 0.25, 0, 0.25]);
  assert.deepEqual(
    tints({
      ...TANK,
      ramp: [
        [0, 0, 0],
        [0, 1, 0],
      ],
    }),
    [0, 1, 0, 0, 0.5, 0],
  );
});

test("a slow device paints fewer pixels, and all of them again once it keeps up", () => {
  const pace = new Pace(100, 1000);
  const paint = (times: number, waitMs: number) => {
    for (let i = 0; i < times; i++) pace.note(waitMs, Math.min(pace.pixels, 800));
    return pace.pixels;
  };
  assert.equal(paint(1, 5000), 1000, "one stall is no reason");
  assert.equal(paint(500, 33), 1000);
  assert.equal(paint(2, 2000), 160, "a fifth of the window's 800");
  assert.equal(paint(100, 200), 100);
  assert.equal(paint(1000, 16), 1000);
});
