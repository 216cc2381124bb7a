// What the client makes of real swarms, and how a player's pointers become attractors.

import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import WebSocket from "ws";
import {
  type Client,
  connect,
  type Op,
  type Picture,
  type Point,
  type World,
} from "../../web_client/client/index.ts";
import { Lures } from "../../web_client/stage/kinds/swarm-lures.ts";
import { type Crowd, followCrowd } from "../../web_client/views/swarm/crowd.ts";
import { readHabitat } from "../../web_client/views/swarm/habitat.ts";
import { distance, dot, normalize, toVec3, type Vec3 } from "../../web_client/views/vectors.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { suiteServer } from "../server/support/server.ts";

const COUNT = 500;
const INDIVIDUALS = ["position", "velocity", "age", "phase", "id"];
const SPARKS = { kind: "swarm", size: [8, 4], count: COUNT, params: { life: 0.4, variation: 1 } };
const BIRDS = { kind: "swarm", size: [8, 4, 4], count: COUNT, behavior: "boids" };

const vectorAt = (values: Float32Array, id: number) =>
  [...values.slice(4 * id, 4 * id + 3)] as Vec3;

function itemOf({ count }: Picture, values: Float32Array | undefined, index: number): Vec3 {
  assert.ok(values);
  const channels = values.length / count;
  const [x = 0, y = 0, z = 0] = values.subarray(index * channels, (index + 1) * channels);
  return [x, y, z];
}

describe("swarms", { timeout: 4 * PATIENCE_MS }, () => {
  const server = suiteServer();

  async function join(t: TestContext, world: string, sub = "ada"): Promise<Client> {
    const token = server.token("play", { sub });
    const client = await connect({ url: server.url, token, WebSocket, world });
    t.after(() => client.close());
    client.on("failure", (error) => assert.fail(error));
    return client;
  }

  /** Calls `check` at every second tick, with what the view has and with the plain truth. */
  async function watch(
    t: TestContext,
    scene: object,
    check: (crowd: Crowd, truth: Picture, seen: Picture) => void,
  ): Promise<void> {
    const world = await server.createWorld(scene);
    const [viewer, judge] = [await join(t, world), await join(t, world)];
    const picturesAt = (tick: number) => {
      const next = (client: Client) => client.next("particles", (picture) => picture.tick === tick);
      return Promise.all([next(viewer), next(judge)]);
    };
    viewer.subscribe({ fields: [...INDIVIDUALS, "density_map"], codec: "compact", rate: 60 });
    judge.subscribe({ fields: [...INDIVIDUALS, "density_map"], rate: 60 });
    let crowd: Crowd | undefined;
    for (let tick = 2; tick <= 40; tick += 2) {
      const coming = picturesAt(tick);
      await server.command(world, "step", { ticks: 2 });
      const [seen, truth] = await coming;
      crowd = followCrowd(crowd, seen, readHabitat(viewer.world as World));
      assert.equal(crowd.count, COUNT);
      check(crowd, truth, seen);
    }
  }

  test("particles glide to where they truly are, and never across a rebirth", async (t) => {
    let [glides, rebirths] = [0, 0];
    await watch(t, SPARKS, ({ from, to }, truth, seen) => {
      for (const [place, id] of (seen.values.id ?? []).entries()) {
        const [age] = itemOf(truth, truth.values.age, id);
        assert.ok(Math.abs(itemOf(seen, seen.values.age, place)[0] - age) < 0.02);
        assert.ok(distance(vectorAt(to.places, id), itemOf(truth, truth.positions, id)) < 0.02);
        const way = distance(vectorAt(from.places, id), vectorAt(to.places, id));
        // The fastest goes 5 cm in two ticks.
        assert.ok(way < 0.08, `${id} glides ${way} m at an age of ${age} s`);
        glides += Number(way > 0);
        rebirths += Number(age < 1 / 60);
      }
    });
    assert.ok(rebirths > COUNT / 2 && glides > 12 * COUNT, `${rebirths}, ${glides}`);
  });

  test("boids face along their way, and their cycles run forwards through the wrap", async (t) => {
    let [wraps, agreement] = [0, 0];
    await watch(t, BIRDS, ({ from, to }, truth) => {
      agreement = 0;
      for (let id = 0; id < COUNT; id++) {
        const [start = 0, end = 0] = [from.places[4 * id + 3], to.places[4 * id + 3]];
        assert.ok(end >= start && end - start < 0.3, `${start} to ${end}`);
        const error = end - itemOf(truth, truth.values.phase, id)[0];
        assert.ok(Math.abs(error - Math.round(error)) < 0.03, `${error}`);
        wraps += Number(start < 0);
        const course = normalize(itemOf(truth, truth.values.velocity, id));
        agreement += dot(vectorAt(to.ways, id), course) / COUNT;
      }
    });
    assert.ok(wraps > COUNT / 2 && agreement > 0.97, `${wraps}, ${agreement}`);
  });

  test("the density map comes as cells, beside the individuals", async (t) => {
    const client = await join(t, await server.createWorld({ ...SPARKS, cells: [32, 16] }));
    const coming = Promise.all([client.next("cells"), client.next("particles")]);
    client.subscribe({ fields: ["density_map", "position"], codec: "compact" });
    const [map, picture] = await coming;
    assert.deepEqual([map.rows, map.columns, map.channels, picture.count], [16, 32, 3, COUNT]);
    const mean = map.values().reduce((sum, value) => sum + value) / (16 * 32);
    assert.ok(Math.abs(mean - 0.25) < 0.02, `${mean}`);
  });

  const baitAt = (at: Point, strength = 1) => ({ at, radius: 0.1, strength });
  const hears = (client: Client, op: Op) => client.next("change", (change) => change.op === op);

  test("a pointer's attractor follows it, outlives a reset, and goes when it leaves", async (t) => {
    const world = await server.createWorld(SPARKS, { paused: false });
    const client = await join(t, world);
    const lures = new Lures(client, assert.fail);
    lures.aim(1, baitAt([1, 1]));
    const { name, object, owner } = await hears(client, "put");
    assert.ok(object?.type === "attractor" && object.transient && owner === "ada");

    lures.aim(1, baitAt([1.2, 1]));
    assert.ok((await hears(client, "move")).seconds, "a short way is a glide");
    lures.aim(1, baitAt([7, 3]));
    assert.ok(!(await hears(client, "move")).seconds, "one past `max_speed` is a jump");

    const back = hears(client, "put");
    await server.command(world, "reset");
    const again = (await back).object;
    assert.ok(again?.type === "attractor");
    assert.deepEqual(toVec3(again.circle?.center ?? [0, 0]), [7, 3, 0]);

    const gone = hears(client, "remove");
    lures.aim(1);
    assert.equal((await gone).name, name);
  });

  test("a page takes away the attractor that its player left behind, and no other's", async (t) => {
    const world = await server.createWorld(SPARKS, { paused: false });
    for (const player of ["bob", "ada"]) {
      const earlier = await join(t, world, player);
      const object = { type: "attractor" as const, point: [1, 1] as Point, transient: true };
      await earlier.send({ op: "put", name: `pointer-${player}`, object });
    }
    const client = await join(t, world);
    new Lures(client, assert.fail);
    await hears(client, "remove");
    assert.deepEqual([...(client.world?.objects.keys() ?? [])], ["pointer-bob"]);
  });

  test("an attractor that the world refuses is reported", async (t) => {
    const scene = { ...SPARKS, play: { max_objects: 0 } };
    const client = await join(t, await server.createWorld(scene, { paused: false }));
    const refusal = new Promise<Error>((done) => new Lures(client, done).aim(1, baitAt([1, 1])));
    assert.match((await refusal).message, /max_objects/);
  });
});
