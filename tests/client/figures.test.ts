// The figures that boids are drawn as: our own, and those that are baked from glTF.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createBird, createHawk } from "../../web_client/views/figures/bird.ts";
import { type Figure, FRAMES } from "../../web_client/views/figures/figure.ts";
import { createFish, createShark } from "../../web_client/views/figures/fish.ts";
import { bakeGltf } from "../../web_client/views/figures/gltf.ts";
import { distance, length, type Vec3 } from "../../web_client/views/vectors.ts";
import type { Json } from "../server/support/server.ts";
import { createDart, NARROWEST, toGlb, toGltf, WIDEST } from "./models.ts";

const [POSITION, NORMAL] = [0, 3];

function frameOf({ frames, vertexCount }: Figure, frame: number, part = POSITION): Vec3[] {
  return Array.from({ length: vertexCount }, (_, vertex) => {
    const at = 6 * ((frame % FRAMES) * vertexCount + vertex) + part;
    return [...frames.subarray(at, at + 3)] as Vec3;
  });
}

function extent(points: Vec3[], axis: 0 | 1 | 2): number {
  const along = points.map((point) => point[axis]);
  return Math.max(...along) - Math.min(...along);
}

function farthestMove(figure: Figure, from: number, to: number): number {
  const ends = frameOf(figure, to);
  return Math.max(...frameOf(figure, from).map((start, i) => distance(start, ends[i] as Vec3)));
}

const bake = (file: Buffer) => bakeGltf(new Uint8Array(file).buffer);
const EVERY_FRAME = [...Array(FRAMES).keys()];

for (const create of [createFish, createShark, createBird, createHawk]) {
  test(`${create.name} is 1 long, and moves in a cycle without a jolt`, () => {
    const figure = create();
    const all = EVERY_FRAME.flatMap((frame) => frameOf(figure, frame));
    assert.ok(Math.abs(Math.max(extent(all, 0), extent(all, 2)) - 1) < 1e-5);
    const swing = Math.max(...EVERY_FRAME.map((frame) => farthestMove(figure, 0, frame)));
    assert.ok(swing > 0.1, `${swing}`);
    for (const frame of EVERY_FRAME) {
      assert.ok(farthestMove(figure, frame, frame + 1) < 0.3 * swing, `after frame ${frame}`);
      assert.ok(frameOf(figure, frame, NORMAL).every((v) => Math.abs(length(v) - 1) < 1e-5));
    }
  });
}

for (const rig of ["node", "morph", "skin"] as const) {
  test(`a model that is animated by a ${rig} is baked over one cycle`, async () => {
    const figure = await bake(toGlb(createDart(rig)));
    for (const frame of EVERY_FRAME) {
      const width = NARROWEST + (WIDEST - NARROWEST) * Math.abs((2 * frame) / FRAMES - 1);
      assert.ok(Math.abs(extent(frameOf(figure, frame), 0) - width / 2) < 1e-5, `frame ${frame}`);
    }
    assert.deepEqual(
      [...figure.colours.slice(0, 3), ...figure.colours.slice(-3)],
      [1, 0, 0, 0, 1, 0],
    );
    assert.deepEqual(await bake(toGltf(createDart(rig))), figure);
  });
}

test("a .gltf may start with a byte order mark, and need not be animated", async () => {
  const dart = createDart("node");
  dart.document.animations = undefined;
  const figure = await bake(Buffer.concat([Buffer.from("\ufeff"), toGltf(dart)]));
  assert.equal(farthestMove(figure, 0, FRAMES / 2), 0);
});

test("a model that cannot be used is refused with the cause", async () => {
  const refusals: [Json, RegExp][] = [
    [{ buffers: [{ uri: "dart.bin" }] }, /needs another file, "dart.bin"/],
    [{ scenes: [{ nodes: [1] }] }, /has no triangles/],
    [{ nodes: [{ mesh: 0, children: [1] }, { children: [0] }] }, /is its own ancestor/],
    [{ accessors: [{ count: 1e9 }] }, /1000000000 elements, and the limit is/],
    [{ extensionsUsed: ["KHR_draco_mesh_compression"] }, /it is compressed/],
  ];
  const { document, bytes } = createDart("node");
  for (const [change, cause] of refusals)
    await assert.rejects(bake(toGltf({ document: { ...document, ...change }, bytes })), cause);
  await assert.rejects(bake(toGltf({ document, bytes: bytes.subarray(0, 40) })), /cut short/);
  await assert.rejects(bake(Buffer.from("v 0 0 0")), /neither a .glb nor a .gltf/);
});
