import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../../web_client/views/viewport.ts";

test("a world is centred in a window, with y pointing up", () => {
  const viewport = new Viewport([2, 1], [1000, 800]);
  assert.deepEqual(viewport.toScreen([0, 0]), [0, 650]);
  assert.deepEqual(viewport.toScreen([2, 1]), [1000, 150]);
  assert.deepEqual(viewport.toWorld([250, 275]), [0.5, 0.75]);
  assert.equal(viewport.contains(viewport.toWorld([500, 100])), false);
});

test("a wide world is turned clockwise to fill an upright phone", () => {
  const viewport = new Viewport([2, 1], [400, 800]);
  assert.deepEqual(viewport.toScreen([0, 0]), [0, 0]);
  assert.deepEqual(viewport.toScreen([2, 0]), [0, 800]);
  assert.deepEqual(viewport.toWorld([300, 200]), [0.5, 0.75]);
});

test("a tall world stays upright on a wide screen", () => {
  assert.equal(new Viewport([1, 2], [1600, 900]).isTurned, false);
});

test("a world is centred between unequal margins", () => {
  const viewport = new Viewport([2, 1], [400, 800], { margins: [50, 150] });
  assert.deepEqual(viewport.toScreen([0, 0]), [50, 50]);
  assert.deepEqual(viewport.toWorld([350, 650]), [2, 1]);
});

test("a world fills a window by losing its edges, but nothing that is essential", () => {
  const scaleFor = (window: [number, number], essential: [number, number]) =>
    new Viewport([2, 1], window, { essential }).pixelsPerMetre;
  assert.equal(scaleFor([1000, 400], [0.9, 0.2]), 500);
  assert.equal(scaleFor([1000, 400], [0, 0.4]), 470);
  assert.equal(scaleFor([1000, 400], [1, 0.5]), 400);
  assert.equal(scaleFor([400, 1000], [0.9, 0.2]), 500);
  assert.equal(scaleFor([4000, 400], [0, 0]), 536);
});
