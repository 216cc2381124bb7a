import assert from "node:assert/strict";
import { test } from "node:test";
import { type Pose, PoseTrack, poseBetween } from "../../web_client/client/index.ts";

const pose = (x: number, rotation = 0): Pose => ({ position: [x, 0], rotation });

test("a pose between two summaries is interpolated, and one beyond them is the nearest", () => {
  const track = new PoseTrack();
  track.record({ epoch: 1, tick: 10, bodies: { boat: pose(1) } });
  track.record({ epoch: 1, tick: 14, bodies: { boat: pose(3) } });
  const places = [8, 10, 11, 14, 20].map((tick) => track.at(tick).get("boat")?.position[0]);
  assert.deepEqual(places, [1, 1, 1.5, 3, 3]);
});

test("a rotation goes the short way round", () => {
  const track = new PoseTrack();
  track.record({ epoch: 1, tick: 0, bodies: { fan: pose(0, 3) } });
  track.record({ epoch: 1, tick: 2, bodies: { fan: pose(0, -3) } });
  assert.equal(Number(track.at(1).get("fan")?.rotation).toFixed(6), Math.PI.toFixed(6));
});

test("a glider stays at its start until its tick, and is left to the scene once it arrives", () => {
  const track = new PoseTrack();
  track.record({ epoch: 1, tick: 4, bodies: {} });
  track.hold("hero", pose(1), 6);
  track.record({ epoch: 1, tick: 5, bodies: {} });
  track.record({ epoch: 1, tick: 6, bodies: { hero: pose(2) } });
  track.record({ epoch: 1, tick: 7, bodies: {} });
  const places = [4, 5, 6, 7].map((tick) => track.at(tick).get("hero")?.position[0]);
  assert.deepEqual(places, [1, 1, 2, undefined]);
});

test("a reset forgets the poses before it", () => {
  const track = new PoseTrack();
  track.record({ epoch: 1, tick: 0, bodies: { boat: pose(1) } });
  track.record({ epoch: 2, tick: 5, bodies: {} });
  assert.equal(track.at(0).size, 0);
});

test("a pose in 3D turns the shorter way, whatever the sign of its quaternion", () => {
  const half = Math.SQRT1_2;
  const { position, rotation } = poseBetween(
    { position: [0, 0, 0], rotation: [0, 0, 0], quaternion: [0, 0, 0, 1] },
    { position: [2, 4, 6], rotation: [0, Math.PI / 2, 0], quaternion: [0, -half, 0, -half] },
    0.5,
  );
  assert.deepEqual(position, [1, 2, 3]);
  assert.ok(Array.isArray(rotation));
  assert.ok(Math.hypot(rotation[0], rotation[1] - Math.PI / 4, rotation[2]) < 1e-9);
});
