// Pictures of a real liquid, from the real server.

import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import WebSocket from "ws";
import {
  type Client,
  connect,
  type Picture,
  positionsAt,
  type Subscription,
} from "../../web_client/client/index.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { type Server, suiteServer } from "../server/support/server.ts";

const SPACING = 0.1;
const FIELDS = ["id", "dye", "velocity", "density", "pressure", "neighbors"] as const;
const EVERYTHING = ["position", "boundary", ...FIELDS];

/** A column that collapses into a drain, while a tap pours. */
function fountain(dimensions: number) {
  const v = (...numbers: number[]) => numbers.slice(0, dimensions);
  return {
    kind: "liquid",
    size: v(1.6, 1.2, 0.6),
    spacing: SPACING,
    params: { compression: 0.05 },
    objects: {
      water: { type: "fill", box: { min: v(0, 0, 0), max: v(0.6, 0.8, 0.6) }, dye: [2, 0.5, 0] },
      tap: {
        type: "emitter",
        box: { min: v(1.2, 0.9, 0.2), max: v(1.4, 1, 0.4) },
        velocity: v(0, -2, 0),
        dye: [0, 0.25, 1],
      },
      sink: { type: "drain", box: { min: v(0.7, 0, 0), max: v(1, 0.1, 0.6) } },
      ball: { type: "body", density: 500, sphere: { center: v(0.9, 0.8, 0.3), radius: 0.15 } },
    },
  };
}

const FOUNTAIN = fountain(3);

class Watcher {
  #newest?: Picture;
  readonly client: Client;
  /** Of each field's last frame. */
  readonly steps = new Map<string, number>();

  constructor(client: Client) {
    this.client = client;
    client.on("particles", (picture) => {
      this.#newest = picture;
    });
    client.on("frame", ({ field, step, scale }) => this.steps.set(field, step ?? scale ?? 0));
    client.on("failure", (error) => assert.fail(error));
  }

  async at(tick: number): Promise<Picture> {
    if (this.#newest?.tick === tick) return this.#newest;
    return this.client.next("particles", (picture) => picture.tick === tick);
  }
}

async function watch(t: TestContext, server: Server, world: string, subscription: Subscription) {
  const client = await connect({ url: server.url, token: server.admin, WebSocket, world });
  t.after(() => client.close());
  const watcher = new Watcher(client);
  client.subscribe({ rate: 60, ...subscription });
  return watcher;
}

function itemOf(values: Float32Array | undefined, count: number, index: number): number[] {
  assert.ok(values);
  const channels = values.length / count;
  return [...values.subarray(index * channels, (index + 1) * channels)];
}

const distance = (a: number[], b: number[]) => Math.hypot(...a.map((x, i) => x - (b[i] ?? 0)));
const placesById = ({ values }: Picture) => new Map([...(values.id ?? [])].map((id, i) => [id, i]));

/** Each point has the values of the particle with its id. Returns the furthest one is from that. */
function compare(seen: Picture, truth: Picture, watchers: Watcher[]): number {
  const places = placesById(truth);
  let furthest = 0;
  for (const [i, id] of (seen.values.id ?? []).entries()) {
    const place = places.get(id);
    assert.ok(place !== undefined);
    const real = itemOf(truth.positions, truth.count, place);
    furthest = Math.max(furthest, distance(itemOf(seen.positions, seen.count, i), real));
    for (const field of FIELDS) {
      const allowed = watchers.reduce((sum, { steps }) => sum + (steps.get(field) ?? 0) / 2, 0);
      const expected = itemOf(truth.values[field], truth.count, place);
      for (const [channel, value] of itemOf(seen.values[field], seen.count, i).entries()) {
        assert.ok(Math.abs(value - (expected[channel] as number)) <= allowed, field);
      }
    }
  }
  return furthest / SPACING;
}

// Plain positions are themselves rounded, by up to this many spacings.
const PLAIN_ERROR = Math.sqrt(3) / 64;

describe("pictures of particles", { timeout: PATIENCE_MS }, () => {
  const server = suiteServer();

  for (const dimensions of [2, 3]) {
    test(`compact and plain agree in ${dimensions}D, while particles come and go`, async (t) => {
      const world = await server.createWorld(fountain(dimensions));
      const plain = await watch(t, server, world, { fields: EVERYTHING });
      const compact = await watch(t, server, world, { fields: EVERYTHING, codec: "compact" });
      let last = await compact.at(0);
      const changes = { gone: 0, added: 0 };
      for (let tick = 3; tick <= 45; tick += 3) {
        await server.command(world, "step", { ticks: 3 });
        const [truth, seen] = await Promise.all([plain.at(tick), compact.at(tick)]);
        assert.deepEqual([seen.dimensions, seen.isShell], [dimensions, false]);
        assert.deepEqual([seen.count, placesById(seen).size], [truth.count, truth.count]);
        assert.ok(compare(seen, truth, [plain, compact]) < 0.1 + PLAIN_ERROR);
        assert.deepEqual(seen.bodies, truth.bodies);
        assert.equal(seen.boundary?.length, truth.boundary?.length);
        const [before, now] = [placesById(last), placesById(seen)];
        changes.gone += [...before.keys()].filter((id) => !now.has(id)).length;
        changes.added += [...now.keys()].filter((id) => !before.has(id)).length;
        last = seen;
      }
      assert.ok(changes.gone > 0 && changes.added > 0);
      assert.ok((last.bodies.ball?.position[1] ?? 1) < 0.5);
    });
  }

  test("a late joiner sees what the others do, through a pour and a reset", async (t) => {
    const world = await server.createWorld(FOUNTAIN);
    const subscription: Subscription = { fields: ["id", "dye", "boundary"], codec: "compact" };
    const early = await watch(t, server, world, subscription);
    await early.at(0);
    await server.command(world, "step", { ticks: 20 });
    await early.at(20);
    const late = await watch(t, server, world, subscription);
    async function agreeAt(tick: number): Promise<Picture> {
      const [first, second] = await Promise.all([early.at(tick), late.at(tick)]);
      assert.deepEqual({ ...first, before: null }, { ...second, before: null });
      return second;
    }
    await agreeAt(20);

    await server.command(world, "pour", { at: [0.4, 1, 0.3], radius: 0.2, dye: [9, 9, 9] });
    await server.command(world, "remove", { name: "ball" });
    await server.command(world, "step");
    const poured = await agreeAt(21);
    assert.deepEqual([poured.before?.tick, poured.bodies], [20, {}]);
    assert.equal(poured.values.dye?.filter((value) => value > 8).length, 3 * 32);

    await server.command(world, "reset");
    assert.equal((await agreeAt(0)).count, 288);
  });

  test("a picture knows where its particles were, for drawing between ticks", async (t) => {
    const world = await server.createWorld({ ...FOUNTAIN, objects: { w: FOUNTAIN.objects.water } });
    await server.command(world, "step", { ticks: 15 });
    const watcher = await watch(t, server, world, { fields: ["id"], codec: "compact" });
    const first = await watcher.at(15);
    await server.command(world, "step");
    const second = await watcher.at(16);
    assert.equal(first.before, undefined);
    const halfway = positionsAt(second, 15.5);
    const places = placesById(first);
    assert.equal(places.size, 288);
    for (const [id, i] of placesById(second)) {
      const from = itemOf(first.positions, first.count, places.get(id) ?? -1);
      const to = itemOf(second.positions, second.count, i);
      const middle = from.map((x, axis) => (x + (to[axis] as number)) / 2);
      assert.ok(distance(itemOf(halfway, second.count, i), middle) < 1e-6);
    }
  });

  test("an empty tank gives an empty picture in either codec", async (t) => {
    const world = await server.createWorld({ kind: "liquid", size: [1, 1], spacing: SPACING });
    for (const codec of ["plain", "compact"] as const) {
      const picture = await (await watch(t, server, world, { fields: EVERYTHING, codec })).at(0);
      assert.deepEqual([picture.count, picture.dimensions, picture.values.dye?.length], [0, 2, 0]);
    }
  });
});

function furthestAlong({ positions, dimensions }: Picture, axis: number): number {
  return Math.max(...positions.filter((_, i) => i % dimensions === axis));
}

describe("pictures past a viewer's budget", { timeout: PATIENCE_MS }, () => {
  const server = suiteServer({ args: ["--max-viewer-bitrate", "1"] });

  // Neither tank is a whole number of spacings.
  const tanks = [
    { size: [3.049, 2, 1.649], min: [1, 0, 0], max: [3.049, 1.4, 1.649], shown: [0.25, 0.5] },
    { size: [12.049, 6], min: [4, 0], max: [12.049, 5], shown: [0.9, 1.1] },
  ] as const;

  for (const { size, min, max, shown } of tanks) {
    test(`a ${size.length}D shell reaches the walls, and has its particles' values`, async (t) => {
      const objects = { water: { type: "fill", box: { min, max }, dye: [1, 0.5, 0] } };
      const world = await server.createWorld({ ...FOUNTAIN, size, objects });
      await server.command(world, "step", { ticks: 12 });
      const plain = await watch(t, server, world, { fields: EVERYTHING });
      const compact = await watch(t, server, world, { fields: [...FIELDS], codec: "compact" });
      const [truth, seen] = await Promise.all([plain.at(12), compact.at(12)]);
      assert.deepEqual([seen.isShell, seen.pointSize], [true, 1]);
      assert.ok(seen.count > shown[0] * truth.count && seen.count < shown[1] * truth.count);
      assert.ok(compare(seen, truth, [plain, compact]) < 1);
      for (const axis of size.keys()) {
        const gap = furthestAlong(seen, axis) - furthestAlong(truth, axis);
        assert.ok(Math.abs(gap) < 0.4 * SPACING, `${gap} m along axis ${axis}`);
      }
    });
  }
});
