import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { decompress } from "fzstd";
import { assertFailure, type Json, POND, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";
import { Wire } from "./support/wire.ts";

const OPEN_TAP = { op: "valve", name: "tap", opening: 1 };
const MIB = 1 << 20;

function frameValues(frame: Json): Int16Array {
  const bytes = decompress(frame.data);
  assert.equal(bytes.length, frame.bytes);
  return new Int16Array(bytes.slice().buffer);
}

describe("the WebSocket", () => {
  const server = suiteServer();

  test("says hello first, in MessagePack unless JSON is asked for", async () => {
    const world = await server.createWorld();
    const packed = await Socket.open(server, world);
    const plain = await Socket.open(server, world, { query: "format=json&fields=dye" });
    assert.deepEqual([packed.hello.type, packed.hello.world], ["hello", world]);
    assert.deepEqual(plain.hello.scene, packed.hello.scene);
    assert.ok(packed.binary.has(packed.hello));
    assert.ok(!plain.binary.has(plain.hello));
    assert.ok(plain.binary.has(await plain.nextOf("frame")));
  });

  test("opens the tap, gets the goal's event and reads the ink, all in JSON", async () => {
    const world = await server.createWorld(POND, { paused: false });
    const socket = await Socket.open(server, world, { query: "format=json" });
    assert.equal((await socket.ask(OPEN_TAP)).ok, true);
    const { trigger, edge } = await socket.nextOf("event");
    assert.deepEqual([trigger, edge], ["goal", "enter"]);
    assert.ok((await socket.ask({ op: "sample", at: [[0.5, 0.5]] })).values[0] > 0.5);
  });

  test("takes MessagePack, and tells the others", async () => {
    const world = await server.createWorld();
    const [sender, other] = [await Socket.open(server, world), await Socket.open(server, world)];
    sender.ws.send(encode({ ...OPEN_TAP, id: 5 }));
    assert.deepEqual(await sender.next(({ id }) => id === 5), { id: 5, ok: true, tick: 1 });
    const { by, name } = await other.nextOf("change");
    assert.deepEqual([by, name], [sender.hello.player, "tap"]);
  });

  test("subscribes from the query", async () => {
    const world = await server.createWorld();
    await server.command(world, "commands", [OPEN_TAP]);
    await server.command(world, "step", { ticks: 30 });
    for (const fields of ["fields=dye,velocity", "fields=dye&fields=velocity"]) {
      const socket = await Socket.open(server, world, { query: `${fields}&summary=5&after=0` });
      const dye = await socket.next(({ field }) => field === "dye");
      assert.deepEqual(dye.shape, [16, 32, 3]);
      assert.ok(Math.max(...frameValues(dye)) * dye.scale > 0.5);
      await socket.next(({ field }) => field === "velocity");
      assert.equal((await socket.nextOf("event")).seq, 1);
      assert.equal((await socket.nextOf("summary")).triggers.goal, true);
    }
  });

  test("is refused with a status and a cause", async () => {
    assertFailure(await Socket.refusal(server, "nowhere"), 404, "not_found", /"nowhere"/);
    const badOptions: [object, RegExp][] = [
      [{ query: "format=xml" }, /format.*json/],
      [{ query: "feilds=dye" }, /did you mean "fields"/],
      [{ query: "fields=ink" }, /"ink"/],
      [{ query: "rate=-1" }, /rate/],
      [{ query: "rate=1&rate=5" }, /rate: is given twice/],
      [{ query: "token=again" }, /token: is given twice/],
      [{ query: "fromat=json" }, /did you mean "format"/],
      [{ query: "op=reset" }, /op: must be "subscribe"/],
      [{ protocols: ["chat"] }, /subprotocol/],
      [{ protocols: ["sluice-2"] }, /subprotocol/],
    ];
    for (const [options, message] of badOptions) {
      const refusal = await Socket.refusal(server, "sandbox", options);
      assertFailure(refusal, 400, "invalid_argument", message);
    }
    const plain = await server.get("/v1/worlds/sandbox/ws");
    assertFailure(plain, 400, "invalid_argument", /is a WebSocket/);
    const headers = { connection: "Upgrade", upgrade: "websocket" };
    const misplaced = await server.get("/v1/worlds/sandbox", { headers });
    assertFailure(misplaced, 400, "invalid_argument", /not a WebSocket/);
  });

  test("forgets a handshake that fails after it was allowed", async () => {
    const world = await server.createWorld();
    const wire = await Wire.open(server);
    wire.sendHead(`GET /v1/worlds/${world}/ws`, "Connection: Upgrade", "Upgrade: websocket");
    await wire.closed();
    const socket = await Socket.open(server, world, { protocols: ["chat", "sluice"] });
    await socket.next(({ type, count }) => type === "presence" && count === 1);
  });

  const nestedCounts = Buffer.from("dd0fffffff".repeat(30), "hex");
  const badMessages: [string, string | Uint8Array, RegExp][] = [
    ["malformed JSON", '{"op": ', /JSON/],
    ["an empty message", "", /JSON|empty/],
    ["NaN in JSON", '{"op": "valve", "name": "tap", "opening": NaN}', /NaN/],
    ["NaN in MessagePack", encode({ ...OPEN_TAP, opening: Number.NaN }), /NaN|finite/],
    ["an unknown op", '{"op": "vlave"}', /did you mean "valve"/],
    ["5 bytes that claim 8 GB", Buffer.from("dd0fffffff", "hex"), /MessagePack/],
    ["nested claims of 240 GB", nestedCounts, /MessagePack/],
    ["trailing bytes", Buffer.concat([encode(OPEN_TAP), Buffer.of(1)]), /MessagePack/],
    ["a message past 1 MiB", JSON.stringify(OPEN_TAP).padEnd(MIB + 1), /at most 1048576 bytes/],
  ];
  for (const [name, message, cause] of badMessages)
    test(`refuses ${name}, changes nothing and stays open`, async () => {
      const world = await server.createWorld();
      const socket = await Socket.open(server, world);
      socket.ws.send(message);
      assert.match((await socket.nextFailure()).error.message, cause);
      assert.equal((await socket.ask({ op: "step" })).ok, true);
      assert.equal((await server.get(`/v1/worlds/${world}`)).json.scene.objects.tap.opening, 0);
    });

  test("echoes the id of a message that it cannot read", async () => {
    const socket = await Socket.open(server, await server.createWorld());
    socket.ws.send(encode({ ...OPEN_TAP, opening: Number.NaN, id: 9 }));
    assert.equal((await socket.nextFailure()).id, 9);
  });

  test("puts a message together from fragments, up to 1 MiB, with a ping between", async () => {
    const socket = await Socket.open(server, await server.createWorld());
    const message = JSON.stringify({ ...OPEN_TAP, id: 1 }).padStart(MIB);
    socket.ws.send(message.slice(0, -20), { fin: false });
    socket.ws.ping();
    await once(socket.ws, "pong");
    socket.ws.send(message.slice(-20), { fin: false });
    socket.ws.send("", { fin: true });
    assert.equal((await socket.next(({ id }) => id === 1)).ok, true);
  });

  test("refuses a message as soon as it is too large, before it ends", async () => {
    const socket = await Socket.open(server, await server.createWorld());
    socket.ws.send(Buffer.alloc(MIB + 1), { fin: false });
    assert.equal((await socket.nextFailure()).error.code, "too_large");
    socket.ws.send(Buffer.alloc(MIB), { fin: true });
    assert.equal((await socket.ask({ op: "step" })).ok, true);
    assert.ok(!socket.unread.some(({ ok }) => ok === false));
  });

  test("closes with a reason when its world is deleted", async () => {
    const world = await server.createWorld();
    const socket = await Socket.open(server, world);
    await server.request("DELETE", `/v1/worlds/${world}`);
    const { code, reason } = await socket.closed();
    assert.equal(code, 4404);
    assert.match(reason, /deleted/);
  });

  test("a viewer that stops reading skips frames, and the others get every one intact", async () => {
    const world = await server.createWorld({ ...POND, cells: [16, 8], dye_cells: [256, 128] });
    const query = "fields=dye&rate=60";
    const watch = () => Socket.open(server, world, { query });
    const [stalled, ...readers] = [await watch(), await watch(), await watch()] as const;
    stalled.ws.pause();

    // Speckles make frames that compress badly, so the stalled socket's buffers soon fill.
    const speckles = Array.from({ length: 400 }, (_, i) => ({
      op: "dye",
      at: [(i * 0.618 * 2) % 2, i / 400],
      radius: 0.02,
      dye: [i % 3, i % 5, i % 7],
    }));
    await server.command(world, "commands", speckles);
    let tick = 0;
    for (let sent = 0; sent < 3 * MIB; ) {
      tick = (await server.command(world, "step")).json.tick;
      const frames = await Promise.all(
        readers.map((reader) => reader.next((m) => m.type === "frame" && m.tick === tick)),
      );
      assert.deepEqual(frames[0], frames[1]);
      sent += frames[0].data.length;
    }

    stalled.ws.resume();
    const newest = await stalled.next((m) => m.type === "frame" && m.tick === tick);
    const older = stalled.unread.filter(({ type }) => type === "frame");
    assert.ok(older.length < tick / 2, `${older.length} of ${tick} frames were queued`);
    for (const frame of [...older, newest]) frameValues(frame);
  });

  test("a client that leaves its replies unread is let go, and the others go on", async () => {
    const world = await server.createWorld();
    const [hoarder, other] = [await Socket.open(server, world), await Socket.open(server, world)];
    await other.next(({ type, count }) => type === "presence" && count === 2);
    other.unread.length = 0;
    hoarder.ws.pause();
    const batch = Array.from({ length: 200 }, () => ({ op: "vlave", id: "x".repeat(128) }));
    const hasLeft = () =>
      other.unread.some(({ type, count }) => type === "presence" && count === 1);
    for (let sent = 0; sent < 2000 && !hasLeft(); sent++) {
      hoarder.ws.send(JSON.stringify(batch));
      assert.equal((await other.ask({ op: "pause" })).ok, true);
    }
    assert.ok(hasLeft());
    hoarder.ws.resume();
    const { code, reason } = await hoarder.closed();
    assert.equal(code, 4429);
    assert.match(reason, /unread/);
  });
});
