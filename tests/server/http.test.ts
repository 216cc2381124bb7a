// Requests as real clients send them, on which libwebsockets by itself would hang or hang up.

import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { withDeadline } from "./support/program.ts";
import { assertFailure, POND, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";
import { Wire } from "./support/wire.ts";

const MIB = 1 << 20;

describe("HTTP", () => {
  const server = suiteServer();

  async function assertHealthy(): Promise<void> {
    assert.equal((await server.get("/healthz")).status, 200);
  }

  test("one connection carries many requests, whatever their outcome", async () => {
    const path = `/v1/worlds/${await server.createWorld()}`;
    const wire = await Wire.open(server);
    const exchanges: [string, string | undefined, number][] = [
      [`POST ${path}/step`, '{"ticks": 2}', 200],
      ["GET /missing", undefined, 404],
      [`POST ${path}/step`, "", 200],
      [`POST ${path}/step`, "{", 400],
      [`PUT ${path}`, "", 400],
      [`GET ${path}/fields/dye.npy`, undefined, 200],
      [`OPTIONS ${path}`, undefined, 204],
      [`DELETE ${path}`, undefined, 200],
    ];
    for (const [request, body, status] of exchanges) {
      const length = body === undefined ? [] : [`Content-Length: ${body.length}`];
      wire.socket.write(wire.head(request, ...length) + (body ?? ""));
      assert.equal((await wire.answer()).status, status, request);
    }
  });

  test("a POST without a length, as `curl -X POST` sends it, has an empty body", async () => {
    const wire = await Wire.open(server);
    wire.sendHead(`POST /v1/worlds/${await server.createWorld()}/step`);
    assert.deepEqual((await wire.answer()).json, { ok: true, tick: 1 });
    await wire.closed();
  });

  test("a chunked body is refused with 411", async () => {
    const wire = await Wire.open(server);
    wire.sendHead("POST /v1/worlds/sandbox/pause", "Transfer-Encoding: chunked");
    wire.socket.write("2\r\n{}\r\n0\r\n\r\n");
    assertFailure(await wire.answer(), 411, "length_required", /Content-Length/);
    await wire.closed();
  });

  test("a length that is no count is refused", async () => {
    for (const length of ["-1", "2x", "9".repeat(25)]) {
      const wire = await Wire.open(server);
      wire.sendHead("POST /v1/worlds/sandbox/pause", `Content-Length: ${length}`);
      assertFailure(await wire.answer(), 400, "invalid_argument", /Content-Length/);
      await wire.closed();
    }
  });

  test("Expect: 100-continue is answered, and the body may come in pieces", async () => {
    const body = JSON.stringify(POND);
    const wire = await Wire.open(server);
    wire.sendHead(
      "PUT /v1/worlds/expected",
      "Expect: 100-continue",
      `Content-Length: ${body.length}`,
    );
    assert.equal((await wire.answer()).status, 100);
    wire.socket.write(body.slice(0, 10));
    await assertHealthy();
    wire.socket.write(body.slice(10));
    assert.equal((await wire.answer()).status, 201);
  });

  test("a body past its limit is refused before it is sent", async () => {
    for (const [request, limit] of [
      ["POST /v1/worlds/sandbox/pause", MIB],
      ["PUT /v1/worlds/large", 4 * MIB],
    ] as const) {
      const wire = await Wire.open(server);
      wire.sendHead(request, "Expect: 100-continue", `Content-Length: ${limit + 1}`);
      assertFailure(await wire.answer(), 413, "too_large", new RegExp(`limit is ${limit}`));
      wire.socket.destroy();
    }
  });

  test("a body at its limit is read, and a client that sends more still gets the refusal", async () => {
    const world = await server.createWorld();
    assert.equal((await server.command(world, "step", "{}".padStart(MIB))).status, 200);
    const wire = await Wire.open(server);
    wire.sendHead(`POST /v1/worlds/${world}/step`, `Content-Length: ${8 * MIB}`);
    const failure = await new Promise((sent) => wire.socket.write("{}".padStart(8 * MIB), sent));
    assert.ifError(failure);
    assertFailure(await wire.answer(), 413, "too_large", /limit/);
  });

  test("12 KB of cookies pass, and a head past 16 KB only loses its own connection", async () => {
    const withCookie = (size: number) =>
      server.get("/healthz", { headers: { cookie: "x".repeat(size) } });
    assert.equal((await withCookie(12_000)).status, 200);
    await assert.rejects(withCookie(17_000), /hang up|ECONNRESET/);
    await assertHealthy();
  });

  test("an offer of HTTP/2 is passed over", async () => {
    const wire = await Wire.open(server);
    const offer = [
      "Connection: Upgrade, HTTP2-Settings",
      "Upgrade: h2c",
      "HTTP2-Settings: AAMAAABk",
    ];
    wire.sendHead(
      `POST /v1/worlds/${await server.createWorld()}/step`,
      "Content-Length: 2",
      ...offer,
    );
    wire.socket.write("{}");
    assert.deepEqual((await wire.answer()).json, { ok: true, tick: 1 });
  });

  test("pipelined requests never apply a command twice or hang the server", async () => {
    const world = await server.createWorld();
    const wire = await Wire.open(server);
    const step = `${wire.head(`POST /v1/worlds/${world}/step`, "Content-Length: 2")}{}`;
    wire.socket.write(wire.head("GET /healthz") + step + step + wire.head("GET /healthz"));
    assert.equal((await wire.answer()).status, 200);
    wire.socket.end();
    await wire.closed();
    assert.ok((await server.get(`/v1/worlds/${world}`)).json.tick <= 2);
  });

  test("a client may leave in the middle of its request or of the answer", async () => {
    const path = `/v1/worlds/${await server.createWorld({ ...POND, cells: [512, 256] })}`;
    for (const [request, length, body] of [
      [`POST ${path}/step`, 50, "{"],
      [`POST ${path}/step`, 12, '{"ticks": 3}'],
      [`PUT ${path}-2`, 10, "kind: grid"],
      [`GET ${path}/fields/dye.npy`, 0, ""],
    ] as const) {
      const wire = await Wire.open(server);
      wire.socket.write(wire.head(request, `Content-Length: ${length}`) + body, () =>
        wire.socket.destroy(),
      );
      await wire.closed();
    }
    assert.equal((await server.get(path)).status, 200);
  });

  test("a client that closes its side after the request still gets the answer", async () => {
    const wire = await Wire.open(server);
    wire.socket.end(wire.head("GET /v1/worlds/sandbox"));
    assert.equal((await wire.answer()).json.world, "sandbox");
  });

  test("what is not HTTP loses its connection and nothing more", async () => {
    for (const text of [
      "\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03 \r\n\r\n",
      "BREW /healthz HTTP/1.1\r\n\r\n",
      "CONNECT localhost:1 HTTP/1.1\r\n\r\n",
      "GET /healthz HTTP/1.1\r\nUpgrade: gopher\r\n\r\n",
    ]) {
      const wire = await Wire.open(server);
      wire.socket.end(text, "latin1");
      await wire.closed();
      assert.doesNotMatch(wire.unread, /200 OK/);
    }
    await assertHealthy();
  });

  test("a path and a query stay text in an error", async () => {
    const answer = await server.get("/a%0d%0aSet-Cookie:%20x/%ff");
    assert.equal(answer.headers["set-cookie"], undefined);
    assert.equal(answer.json.error.code, "not_found");
    assertFailure(await server.get("/v1/worlds?%ff=1"), 400, "invalid_argument", /UTF-8/);
  });

  test("an empty query and stray ampersands mean nothing", async () => {
    const query = `token=${server.admin}`;
    for (const path of [
      "/v1/worlds?",
      "/v1/worlds?&",
      `/v1/worlds/sandbox/events?&${query}&&after=0&`,
    ])
      assert.equal((await server.get(path)).status, 200, path);
    assert.equal((await server.get("/v1/worlds/sandbox/events?&&after=x")).status, 400);
  });

  test("a NUL does not cut a path or an argument short", async () => {
    for (const path of [
      "/%00x",
      "/v1/worlds/sandbox%00x",
      "/v1/worlds/sandbox/events?after=1%00x",
    ]) {
      const wire = await Wire.open(server);
      wire.sendHead(`GET ${path}`, "Connection: close");
      await wire.closed();
      assert.doesNotMatch(wire.unread, /200 OK/, path);
    }
  });

  // One test, so that the three waits overlap.
  test("in silence a mute client is closed, a stream gets a comment and a socket a ping", async () => {
    const world = await server.createWorld();
    const [mute, stream] = [await Wire.open(server), await Wire.open(server)];
    stream.sendHead(`GET /v1/worlds/${world}/events`, "Accept: text/event-stream");
    await stream.answer();
    const socket = await Socket.open(server, world);
    await withDeadline(once(socket.ws, "ping"), "a ping");
    assert.equal(await stream.readUntil("\n\n"), "id: 0");
    assert.equal(await stream.readUntil("\n\n"), ":");
    await mute.closed();
    assert.equal((await socket.ask({ op: "step" })).ok, true);
  });
});
