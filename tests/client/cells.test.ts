// A grid's compact frames: the test vectors, and the real server's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, type TestContext, test } from "node:test";
import { decode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { decoderModule } from "../../web_client/client/decoder-module.ts";
import { Crew } from "../../web_client/client/film/crew.ts";
import { Projector } from "../../web_client/client/film/projector.ts";
import {
  type Cells,
  type Client,
  type ClientOptions,
  type Command,
  connect,
  type Film,
  type Frame,
  type Message,
  type Subscription,
} from "../../web_client/client/index.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { POND, suiteServer } from "../server/support/server.ts";
import { checksumOf } from "./checksum.ts";
import { BANDED } from "./worlds.ts";

const vectors: { data: string; shape: number[]; checksum: number }[] = JSON.parse(
  readFileSync("tests/codec/film_vectors.json", "utf8"),
);
const frames = vectors.map(({ data }) => Buffer.from(data, "hex"));

const digest = ({ strips }: Film) => checksumOf(...strips.map(({ elements }) => elements));

const DYE: Subscription = { fields: ["dye"], codec: "compact", rate: 60 };
const STIR: Command[] = [
  { op: "dye", at: [0.6, 0.4], to: [1.2, 0.6], radius: 0.15, dye: [0.3, 2, 0] },
  { op: "force", at: [0.6, 0.4], radius: 0.3, velocity: [2, 1] },
];

for (const threads of [1, 2]) {
  test(`WebAssembly in ${threads} threads gives the test vectors' bits`, async () => {
    const crew = new Crew(threads);
    assert.ok(vectors.length >= 8);
    for (const [index, { shape, checksum }] of vectors.entries()) {
      const isFresh = `${shape}` !== `${vectors[index - 1]?.shape}`;
      const film = await crew.read(frames[index] as Buffer, isFresh);
      assert.deepEqual([film.rows, film.columns, film.channels], shape);
      assert.equal(digest(film), checksum);
    }
  });
}

test("a frame that is cut, changed or out of turn is refused, until the next fresh one", async () => {
  const projector = await Projector.create(await decoderModule());
  const [fresh, second, third] = frames as [Buffer, Buffer, Buffer];
  const read = (data: Uint8Array) => {
    const { bands } = projector.readHead(data);
    return checksumOf(projector.readBands({ first: 0, end: bands.length }).elements);
  };
  const cut = Array.from(second, (_, length) => second.subarray(0, length));
  const changed = Array.from(second, (_, at) => second.map((byte, i) => byte ^ +(i === at)));
  for (const bad of [...cut, ...changed, third]) {
    read(fresh);
    assert.throws(() => read(bad), /corrupt/);
    assert.throws(() => read(second), /does not follow/);
  }
  read(fresh);
  assert.equal(read(second), vectors[1]?.checksum);
});

describe("a grid's cells", { timeout: 2 * PATIENCE_MS }, () => {
  const server = suiteServer();

  async function join(t: TestContext, world: string, options: Partial<ClientOptions> = {}) {
    const client = await connect({
      url: server.url,
      token: server.admin,
      WebSocket,
      world,
      ...options,
    });
    t.after(() => client.close());
    return client;
  }

  function look(client: Client, subscription: Subscription): Promise<Cells> {
    client.subscribe(subscription);
    return client.next("cells", ({ field }) => field === subscription.fields?.[0]);
  }

  async function step(client: Client, tick: number): Promise<Cells> {
    const [cells] = await Promise.all([
      client.next("cells", (each) => each.tick === tick),
      client.send({ op: "step" }),
    ]);
    return cells;
  }

  test("each field's values are the plain ones within the stated error, bright dye too", async (t) => {
    const world = await server.createWorld({ ...POND, cells: [50, 25] });
    const [compact, plain] = [await join(t, world), await join(t, world)];
    await plain.sendAll(STIR);
    await plain.send({ op: "step", ticks: 3 });
    for (const field of ["dye", "velocity", "pressure", "vorticity"]) {
      const truth = (await look(plain, { fields: [field] })).values();
      const values = (await look(compact, { ...DYE, fields: [field] })).values();
      const peak = Math.max(...truth.map(Math.abs));
      const rms =
        Math.hypot(...values.map((value, i) => value - (truth[i] ?? 0))) / Math.sqrt(truth.length);
      assert.equal(values.length, truth.length);
      assert.ok(rms < 0.02 * peak, `${field}: ${rms} of ${peak}`);
      if (field === "dye") assert.ok(Math.max(...values) > 2.5);
    }
  });

  test("threads that share a picture's bands give what one thread does", async (t) => {
    const client = await join(t, await server.createWorld(BANDED));
    const taken: Frame[] = [];
    client.on("frame", (frame) => taken.push(frame));
    const pictures = [await look(client, DYE)];
    for (let tick = 1; tick <= 4; tick++) pictures.push(await step(client, tick));
    assert.equal(taken.filter(({ base }) => base !== undefined).length, 4);

    const alone = pictures.map(({ film }) => digest(film as Film));
    for (const threads of [3, 4]) {
      const crew = new Crew(threads);
      for (const [index, { data, base }] of taken.entries()) {
        const film = await crew.read(data, base === undefined);
        assert.deepEqual([film.strips.length, digest(film)], [threads, alone[index]]);
      }
    }
  });

  test("a frame that comes in parts is put together", async (t) => {
    const world = await server.createWorld(BANDED);
    const sizes: number[] = [];
    class Measuring extends WebSocket {
      constructor(url: string) {
        super(url);
        this.on("message", (bytes: ArrayBuffer) => sizes.push(bytes.byteLength));
      }
    }
    const split = await join(t, world, { WebSocket: Measuring });
    sizes.length = 0;
    const fromParts = await look(split, { ...DYE, max_message: 1024 });
    const whole = await look(await join(t, world), DYE);
    assert.ok(sizes.length > 2 && Math.max(...sizes) <= 1024, `${sizes}`);
    assert.equal(digest(fromParts.film as Film), digest(whole.film as Film));
  });

  test("a damaged frame is reported, and the picture comes back by itself", async (t) => {
    let isHarmed = false;
    class Harmful extends WebSocket {
      constructor(url: string) {
        super(url);
        this.on("message", (bytes: ArrayBuffer) => {
          const message = decode(bytes) as Message;
          if (message.type !== "frame" || message.base === undefined || isHarmed) return;
          message.data.fill(0xff, -8);
          isHarmed = true;
        });
      }
    }
    const client = await join(t, await server.createWorld(), { WebSocket: Harmful });
    await look(client, DYE);
    await client.sendAll(STIR);
    const [failure, cells] = await Promise.all([client.next("failure"), step(client, 1)]);
    assert.equal(failure.code, "bad_frame");
    assert.ok(Math.max(...cells.values()) > 1);
    assert.equal((await step(client, 2)).base, 1);
  });

  test("the last tick that was decoded is acknowledged unasked", async (t) => {
    let hearLast = () => {};
    const heardLast = new Promise<void>((done) => {
      hearLast = done;
    });
    class Overheard extends WebSocket {
      override send(bytes: Uint8Array): void {
        const commands = [decode(bytes)].flat() as Command[];
        if (commands.some((each) => each.op === "ack" && each.tick === 3)) hearLast();
        super.send(bytes);
      }
    }
    const client = await join(t, await server.createWorld(), { WebSocket: Overheard });
    await look(client, DYE);
    await client.sendAll(STIR);
    for (const tick of [1, 2, 3]) await step(client, tick);
    await heardLast;
    assert.equal(client.reception.tier, 0);
    assert.ok(client.reception.bitsPerSecond > 0);
  });
});
