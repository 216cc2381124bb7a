// The geometry behind the view of a 3D world.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  mixPlacements,
  toPlacement,
  toPlacements,
  toWorld,
} from "../../web_client/views/placement.ts";
import { Camera } from "../../web_client/views/space/camera.ts";
import { convexHull } from "../../web_client/views/space/hull.ts";
import { Meshes, meshOf, restingPlacement } from "../../web_client/views/space/meshes.ts";
import { along, meetBalls, meetMesh, type Ray } from "../../web_client/views/space/picking.ts";
import { length, subtract, type Vec2, type Vec3 } from "../../web_client/views/vectors.ts";

const WEDGE =
  "v 0 0 0\nv 4 0 0\nv 4 0 2\nv 0 0 2\nv 0 2 0\nf 1 2 3 4\nf 1 5 2\nf 2 5 3\nf 3 5 4\nf 4 5 1\n";
const FINE = 0.001;

const down = (x: number, z: number): Ray => ({ origin: [x, 10, z], direction: [0, -1, 0] });

function assertNear(found: number[], wanted: number[], tolerance = 1e-6): void {
  const isNear = wanted.every((each, i) => Math.abs(each - (found[i] ?? Number.NaN)) < tolerance);
  assert.ok(isNear, `[${found}] is not [${wanted}]`);
}

test("the ray through where a point is drawn meets it, however the camera has moved", () => {
  const camera = new Camera();
  camera.fit([2, 1, 3], [640, 360]);
  camera.orbit(2, 0.3);
  camera.zoom(1.7);
  camera.pan([40, -25]);
  const point: Vec3 = [0.3, 0.8, 2.1];
  const ray = camera.rayThrough(camera.toScreen(point));
  assertNear(along(ray, length(subtract(point, ray.origin))), point);
});

test("the whole tank is in view at first, in a wide window and a tall one", () => {
  for (const window of [
    [800, 300],
    [300, 800],
  ] as Vec2[]) {
    const camera = new Camera();
    camera.fit([5, 1, 2], window);
    for (let bits = 0; bits < 8; bits++) {
      const [left, top] = camera.toScreen([5 * (bits & 1), (bits >> 1) & 1, 2 * (bits >> 2)]);
      assert.ok(left > 0 && left < window[0] && top > 0 && top < window[1], `${left}, ${top}`);
    }
  }
});

test("a mesh is the same as plain text, escaped, or in base64 as an editor saves it", () => {
  const saved = `\ufeff# wedge\no Wedge\nvn 0 1 0\n${WEDGE}`
    .replace("f 1 2 3 4", "f 1/1/1 2//1 \\\n  -3 -2/4 # the base")
    .replaceAll("\n", "\r\n");
  const plain = meshOf({ mesh: `data:,${WEDGE}` }, FINE);
  assert.equal(plain.corners.length, 18);
  assert.deepEqual(meshOf({ mesh: `data:,${encodeURIComponent(WEDGE)}` }, FINE), plain);
  const base64 = Buffer.from(saved).toString("base64");
  assert.deepEqual(meshOf({ mesh: `data:model/obj;base64,${base64}` }, FINE), plain);
});

test("a mesh is scaled from the origin, and turns about the middle of its box", () => {
  const shape = { mesh: `data:,${WEDGE}`, scale: 0.5, rotation: [0, Math.PI / 2, 0] as Vec3 };
  const mesh = meshOf(shape, FINE);
  const placement = restingPlacement(shape, mesh);
  assertNear(placement.position, [1, 0.5, 0.5]);
  // Its peak was over [0, 0], and a quarter turn takes that to [0.5, 1.5].
  assertNear([meetMesh(down(0.51, 1.49), mesh, placement)], [9], 0.02);
  assert.equal(meetMesh(down(0.2, 0.5), mesh, placement), Infinity);
});

test("a line is a capsule, and what is thin is as thick as the solver makes it", () => {
  const height = (shape: object, x: number, z: number) => {
    const mesh = meshOf(shape, 0.1);
    return 10 - meetMesh(down(x, z), mesh, restingPlacement(shape, mesh));
  };
  const line = {
    line: {
      points: [
        [0, 1, 0],
        [2, 1, 0],
        [2, 1, 2],
      ],
      width: 0.4,
    },
  };
  assertNear(
    [height(line, 1, 0), height(line, 2, 1), height(line, -0.12, 0)],
    [1.2, 1.2, 1.16],
    0.005,
  );
  assert.equal(height(line, 1, 1), -Infinity);
  assertNear([height({ box: { min: [0, 1, 0], max: [1, 1.01, 1] } }, 0.3, 0.5)], [1.075]);
});

test("moving an object keeps its mesh, and reshaping it does not", () => {
  const meshes = new Meshes();
  const ball = { sphere: { center: [0, 0, 0] as Vec3, radius: 1 } };
  const first = meshes.get("ball", ball, FINE);
  assert.equal(meshes.get("ball", { ...ball, position: [1, 2, 3] }, FINE), first);
  assertNear([meshes.get("ball", { sphere: { ...ball.sphere, radius: 2 } }, FINE).reach], [2]);
});

test("a ray meets the nearest particle that it passes close to", () => {
  const centers = new Float32Array([0, 1, 0, 0.05, 3, 0, 0.5, 5, 0, 0, 11, 0]);
  assert.equal(meetBalls(down(0, 0), centers, 0.1), 7);
  assert.equal(meetBalls(down(2, 0), centers, 0.1), Infinity);
});

test("a pose between two takes the shorter way round", () => {
  const turned = (rotation: number, x: number) =>
    toPlacements([["box", { position: [x, 0], rotation }]]);
  const between = mixPlacements(turned(3, 0), turned(-3, 4), 0.5).get("box");
  assertNear(
    toWorld(between ?? toPlacement({ position: [0, 0], rotation: 0 }), [1, 0, 0]),
    [1, 0, 0],
  );
});

test("a hull leaves out the points within it", () => {
  const square: Vec2[] = [
    [0, 0],
    [2, 0],
    [2, 2],
    [0, 2],
  ];
  assert.deepEqual(convexHull([[1, 1], ...square, [1, 0], [2, 2]]), square);
});
