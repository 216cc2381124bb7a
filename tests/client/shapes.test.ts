import assert from "node:assert/strict";
import { test } from "node:test";
import { type Point, World } from "../../web_client/client/index.ts";
import { type Pixels, traceMask } from "../../web_client/views/mask.ts";
import { restingPose, type Shape, shapeReach } from "../../web_client/views/shapes.ts";
import { hello } from "./worlds.ts";

const SIZE: Point = [2, 1];

/** `#` is white, `.` is black, and `o` is white but transparent. */
function pixels(...rows: string[]): Pixels {
  const rgba = (letter: string) =>
    letter === "." ? [0, 0, 0, 255] : [255, 255, 255, letter === "#" ? 255 : 0];
  const data = Uint8ClampedArray.from([...rows.join("")].flatMap(rgba));
  return { width: rows[0]?.length ?? 0, height: rows.length, data };
}

/** The area inside each loop, in pixels. That of a hole is negative. */
function areas(image: Pixels, invert = false): number[] {
  return traceMask(image, invert).map((loop) => {
    const doubled = loop.reduce((sum, [x, y], i) => {
      const [nextX, nextY] = loop[(i + 1) % loop.length] as Point;
      return sum + x * nextY - nextX * y;
    }, 0);
    return Math.round((doubled / 2) * image.width * image.height);
  });
}

test("a box's reach follows its rotation", () => {
  const box: Shape = { box: { min: [0, 0], max: [4, 2] } };
  assert.equal(shapeReach(box, SIZE, Math.PI / 2, [1, 0]).toFixed(9), "1.000000000");
  assert.equal(shapeReach(box, SIZE, Math.PI / 2, [0, 1]).toFixed(9), "2.000000000");
});

test("a shape rests at the middle of the box around it, unless it has a position", () => {
  const polygon: Point[] = [
    [0, 0],
    [4, 0],
    [0, 2],
  ];
  assert.deepEqual(restingPose({ polygon }, SIZE), { position: [2, 1], rotation: 0 });
  assert.deepEqual(restingPose({ image: "data:" }, SIZE).position, [1, 0.5]);
  assert.deepEqual(restingPose({ polygon, position: [7, 8] }, SIZE).position, [7, 8]);
});

test("an image's top row is the top of its outline, and what is transparent is outside", () => {
  assert.deepEqual(traceMask(pixels("#o", ".."), false).flat().map(String).sort(), [
    "0,0.5",
    "0,1",
    "0.5,0.5",
    "0.5,1",
  ]);
});

test("an outline has a loop for each piece and each hole, and `invert` swaps them", () => {
  const ring = pixels("###.", "#.#.", "###.", "...#");
  assert.deepEqual(areas(ring), [1, 9, -1]);
  assert.deepEqual(areas(ring, true), [3, 3, 1]);
});

test("a change that keeps an object's image leaves the client with it", () => {
  const wall = { type: "obstacle", image: "data:image/png;base64,AAAA" } as const;
  const world = new World(hello({ objects: { wall } }));
  world.apply({
    ...{ type: "change", world: "pond", epoch: 1, tick: 1, op: "move", name: "wall" },
    object: { type: "obstacle", rotation: 1 },
    keeps_image: true,
  });
  assert.deepEqual(world.objects.get("wall"), { ...wall, rotation: 1 });
});
