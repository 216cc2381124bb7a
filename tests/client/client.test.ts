// The client library against the real server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, type TestContext, test } from "node:test";
import WebSocket from "ws";
import {
  Client,
  type ClientOptions,
  connect,
  decodeFrame,
  listWorlds,
  type WorldEvent,
} from "../../web_client/client/index.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { suiteServer } from "../server/support/server.ts";
import { ReverseProxy } from "./proxy.ts";

describe("the client library", { timeout: 2 * PATIENCE_MS }, () => {
  const server = suiteServer();

  async function join(t: TestContext, options: Partial<ClientOptions> = {}): Promise<Client> {
    const world = options.world ?? (await server.createWorld());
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

  test("nothing is written to a socket that has begun to close", async (t) => {
    const sockets: WebSocket[] = [];
    class Held extends WebSocket {
      constructor(url: string) {
        super(url);
        sockets.push(this);
      }
    }
    const client = await join(t, { WebSocket: Held });
    const send = t.mock.method(Held.prototype, "send");
    sockets[0]?.close();
    client.post({ op: "step" });
    client.subscribe({ fields: ["dye"] });
    await assert.rejects(client.send({ op: "step" }), /not connected/);
    assert.equal(send.mock.callCount(), 0);
  });

  test("a frame decodes to the field's values, with row 0 at the bottom", async (t) => {
    const client = await join(t, { subscription: { fields: ["dye"] } });
    const stepped = client.next("frame", ({ tick }) => tick === 1);
    const at: [number, number] = [24.5 / 16, 3.5 / 16];
    await client.send({ op: "dye", at, radius: 0.2, dye: [0, 2, 0] });
    await client.send({ op: "step" });
    const frame = await stepped;
    const { values } = await client.send({ op: "sample", at: [at] });

    assert.deepEqual(frame.shape, [16, 32, 3]);
    const [red, green = 0] = decodeFrame(frame).subarray(3 * (3 * 32 + 24));
    assert.equal(red, 0);
    assert.ok(green > 1.5 && Math.abs(green - Number(values[0])) <= (frame.scale ?? 0));
  });

  test("a refused command fails with the server's code, and a posted one is reported", async (t) => {
    const client = await join(t);
    const command = { op: "valve", name: "absent", opening: 1 } as const;
    await assert.rejects(client.send(command), { code: "not_found", message: /absent/ });
    client.post(command);
    assert.equal((await client.next("failure")).code, "not_found");
  });

  test("a batch is applied whole or not at all", async (t) => {
    const client = await join(t);
    const open = { op: "valve", name: "tap", opening: 1 } as const;
    await assert.rejects(client.sendAll([open, { op: "remove", name: "absent" }]), /absent/);
    assert.equal(client.world?.objects.has("tap"), true);
    const replies = await client.sendAll([open, { op: "remove", name: "goal" }]);
    assert.deepEqual(
      replies.map(({ tick }) => tick),
      [1, 1],
    );
  });

  test("its world follows every change, as a new client would find it", async (t) => {
    const first = await join(t);
    const world = first.world?.name;
    const circle = { center: [1.5, 0.5] as [number, number], radius: 0.1 };
    for (const last of [{ op: "remove", name: "goal" }, { op: "reset" }] as const) {
      await first.sendAll([
        { op: "put", name: "constructor", object: { type: "obstacle", circle } },
        { op: "valve", name: "tap", opening: 0.5 },
        { op: "set", look: { glow: 2 }, params: { dye_decay: 1 }, play: { max_dye: 3 } },
      ]);
      await first.send(last);
      const second = await join(t, { world });
      await first.send({ op: "sample", at: [[1, 0.5]] });
      assert.equal(second.world?.objects.has("constructor"), last.op !== "reset");
      for (const part of ["settings", "objects", "owners", "paused"] as const) {
        assert.deepEqual(first.world?.[part], second.world?.[part]);
      }
    }
  });

  test("what a player may do follows the scene's rules", async (t) => {
    const world = await server.createWorld();
    await server.command(world, "set", { play: { ops: ["force"] } });
    const player = await join(t, { world, token: server.token("play") });
    const may = () => (["force", "dye", "reset"] as const).map((op) => player.world?.may(op));
    assert.deepEqual(may(), [true, false, false]);
    assert.equal(player.world?.limits.max_speed, 20);

    const changed = player.next("change");
    await server.command(world, "set", { play: { ops: ["dye", "valve"], valves: [] } });
    await changed;
    assert.deepEqual(may(), [false, true, false]);
    assert.equal(player.world?.mayTurn("tap"), false);
  });

  test("after a cut it returns as the same player, and misses no event", async (t) => {
    const proxy = await ReverseProxy.start(t, server, "/fluid");
    const world = await server.createWorld();
    const client = await join(t, { url: proxy.url, world, subscription: { summary: 60 } });
    const player = client.world?.player;
    const events: WorldEvent[] = [];
    client.on("event", (event) => events.push(event));
    await client.send({ op: "valve", name: "tap", opening: 1 });
    await client.send({ op: "step", ticks: 5 });

    const unanswered = client.send({ op: "sample", at: [[1, 0.5]] });
    proxy.cut();
    await assert.rejects(unanswered, { code: "unavailable" });
    assert.equal(client.status.state, "reconnecting");
    await assert.rejects(client.send({ op: "step" }), { code: "unavailable" });
    await server.command(world, "set", { name: "tap", values: { dye: [0, 0, 0] } });
    await server.command(world, "step", { ticks: 5 });

    proxy.mend();
    await client.next("summary", ({ tick }) => tick === 10);
    assert.equal(client.world?.player, player);
    assert.deepEqual(
      events.map(({ seq, edge }) => `${seq} ${edge}`),
      ["1 enter", "2 exit"],
    );
  });

  test("it keeps a quiet link, and leaves one that has died without closing", async (t) => {
    const sockets: Deafened[] = [];
    class Deafened extends WebSocket {
      isDeaf = false;
      constructor(url: string) {
        super(url);
        sockets.push(this);
      }
      override emit(name: string, ...values: unknown[]): boolean {
        return this.isDeaf || super.emit(name, ...values);
      }
    }
    const world = await server.createWorld();
    const beats: (() => void)[] = [];
    t.mock.method(globalThis, "setInterval", (beat: () => void) => void beats.push(beat));
    const client = await join(t, { world, WebSocket: Deafened });
    const [socket, beat] = [sockets[0] as Deafened, beats.at(-1) as () => void];
    for (let round = 0; round < 3; round++) {
      const answered = once(socket, "message");
      beat();
      beat();
      await answered;
    }
    assert.equal(client.status.state, "open");

    await client.send({ op: "sample", at: [[1, 0.5]] });
    socket.isDeaf = true;
    while (client.status.state === "open") {
      beat();
      await new Promise(setImmediate);
    }
    await client.next("status", ({ state }) => state === "open");
    assert.equal(sockets.length, 2);
  });

  test("it reports a gap when the events that it asks for are not there", async (t) => {
    const world = await server.createWorld();
    const client = new Client({ url: server.url, token: server.admin, WebSocket, world, after: 7 });
    t.after(() => client.close());
    assert.equal((await client.next("gap")).next, 1);
  });

  test("a refusal to connect says why", async (t) => {
    await assert.rejects(join(t, { world: "absent" }), { code: "not_found" });
    await assert.rejects(join(t, { token: "nonsense" }), { code: "unauthenticated" });
    for (const token of ["cut…short", "two\nlines"])
      await assert.rejects(join(t, { token }), { code: "unauthenticated" });
    const url = server.url.replace("http", "ws");
    await assert.rejects(join(t, { url, world: "absent" }), { code: "not_found" });
    for (const after of [-1, 0.5, Number.NaN]) await assert.rejects(join(t, { after }), RangeError);
  });

  test("it takes null, as from an empty store, for an option that is not given", async (t) => {
    const client = await join(t, JSON.parse('{"guest": null, "after": null}'));
    assert.equal(client.status.state, "open");
  });

  test("a request that is too large fails, and the next one works", async (t) => {
    const client = await join(t);
    const cursors = (count: number) => Array(count).fill({ op: "cursor" });
    const name = "x".repeat(1024 * 1024);
    await assert.rejects(client.send({ op: "cursor", name }), { code: "too_large" });
    await assert.rejects(client.sendAll(cursors(4097)), { code: "too_large" });
    assert.equal((await client.sendAll(cursors(4096))).length, 4096);
  });

  test("a batch that the server cannot read fails", async (t) => {
    const client = await join(t);
    const batch = client.sendAll([{ op: "pause" }, { op: "cursor", at: [Number.NaN, 0] }]);
    await assert.rejects(batch, { code: "invalid_argument", message: /NaN/ });
  });

  test("a proxy's own error is given by its status", async (t) => {
    const proxy = createServer((_, response) => response.writeHead(502).end("<html>"));
    t.after(() => proxy.close());
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    await assert.rejects(listWorlds({ url }), { message: "HTTP status 502" });
  });

  test("it stops trying once its world has been deleted", async (t) => {
    const client = await join(t);
    const refused = client.next("status", ({ state }) => state === "refused");
    await server.request("DELETE", `/v1/worlds/${client.world?.name}`);
    const status = await refused;
    assert.equal(status.state === "refused" && status.error.code, "not_found");
  });

  test("a wait fails once the client has ended, and one that was abandoned is quiet", async (t) => {
    const client = await join(t);
    const [event, status] = [client.next("event"), client.next("status")];
    void client.next("summary");
    client.close();
    await assert.rejects(event, { code: "unavailable", message: /closed/ });
    assert.equal((await status).state, "closed");
    await assert.rejects(client.next("status"), { code: "unavailable" });

    const refused = await join(t);
    const frame = refused.next("frame");
    await server.request("DELETE", `/v1/worlds/${refused.world?.name}`);
    await assert.rejects(frame, { code: "not_found" });
  });

  test("it lists the worlds that a token may see", async () => {
    const world = await server.createWorld();
    const worlds = await listWorlds({ url: server.url, token: server.token("view", { world }) });
    assert.deepEqual(
      worlds.map(({ name }) => name),
      [world],
    );
  });
});
