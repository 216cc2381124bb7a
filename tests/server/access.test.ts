import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertFailure, POND, startServer, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";
import { signToken } from "./support/tokens.ts";
import { Wire } from "./support/wire.ts";

const DAB = { at: [1, 0.5], radius: 0.05, dye: [1, 0, 0] };
const ROCK = { type: "obstacle", circle: { center: [1.5, 0.5], radius: 0.05 } };

describe("tokens", () => {
  const server = suiteServer({ args: ["sandbox"] });

  test("each role reaches its own routes and those of the roles below", async () => {
    const world = await server.createWorld();
    const path = `/v1/worlds/${world}`;
    const roles = ["none", "view", "play", "admin"];
    const routes: [string, string, string, unknown?][] = [
      ["none", "GET", "/"],
      ["none", "GET", "/healthz"],
      ["none", "GET", "/v1/openapi.json"],
      ["view", "GET", "/v1/worlds"],
      ["view", "GET", path],
      ["view", "GET", `${path}/events`],
      ["view", "GET", `${path}/fields/dye.npy`],
      ["view", "POST", `${path}/sample`, { at: [[1, 0.5]] }],
      ["play", "POST", `${path}/dye`, DAB],
      ["play", "POST", `${path}/commands`, [{ op: "valve", name: "tap", opening: 0 }]],
      ["admin", "POST", `${path}/step`, { ticks: 1 }],
      ["admin", "PUT", `${path}?replace=1`, POND],
      ["admin", "DELETE", path],
    ];
    for (const [needed, method, route, body] of routes)
      for (const role of roles) {
        const token = role === "none" ? null : server.token(role);
        const { status } = await server.request(method, route, { token, body });
        const refusal = role === "none" ? 401 : 403;
        const expected = roles.indexOf(role) >= roles.indexOf(needed) ? 200 : refusal;
        assert.equal(status, expected, `${role}: ${method} ${route}`);
      }
  });

  test("a socket has its token's role", async () => {
    const world = await server.createWorld();
    const outcomes = [];
    for (const role of ["view", "play", "admin"]) {
      const socket = await Socket.open(server, world, { token: server.token(role) });
      const replies = [await socket.ask({ op: "dye", ...DAB }), await socket.ask({ op: "pause" })];
      outcomes.push([socket.hello.role, ...replies.map((reply) => reply.error?.code ?? "ok")]);
    }
    assert.deepEqual(outcomes, [
      ["view", "permission_denied", "permission_denied"],
      ["play", "ok", "permission_denied"],
      ["admin", "ok", "ok"],
    ]);
  });

  test("a scene that was named on the command line needs a token, a built-in too", async () => {
    const answer = await server.get("/v1/worlds/sandbox", { token: null });
    assertFailure(answer, 401, "unauthenticated", /sluice token --role view/);
    assert.equal(answer.headers["www-authenticate"], "Bearer");
    const refusal = await Socket.refusal(server, "sandbox", { token: null });
    assertFailure(refusal, 401, "unauthenticated", /token/);
  });

  test("a token may come in the header, in any case, or in the query", async () => {
    const headers = { authorization: `bearer ${server.admin}` };
    assert.equal((await server.get("/v1/worlds", { token: null, headers })).status, 200);
    const behindBasicAuth = { token: null, headers: { authorization: "Basic eDp5" } };
    const answer = await server.get(`/v1/worlds?token=${server.admin}`, behindBasicAuth);
    assert.equal(answer.status, 200);
    const socket = await Socket.open(server, "sandbox", { token: null, headers });
    assert.equal(socket.hello.role, "admin");
    socket.ws.close();
  });

  const admin = { role: "admin" };
  const [header, claims, signature] = signToken({ role: "view" }).split(".");
  const badTokens: [string, string, RegExp][] = [
    ["expired", signToken({ ...admin, exp: Date.now() / 1000 - 1 }), /expired/],
    ["without exp", signToken({ ...admin, exp: undefined }), /`exp`/],
    ["with exp as text", signToken({ ...admin, exp: "99999999999" }), /`exp`/],
    ["not yet valid", signToken({ ...admin, nbf: Date.now() / 1000 + 3000 }), /`nbf`/],
    ["unsigned", signToken(admin, { alg: "none" }), /HS256/],
    ["signed by HS512", signToken(admin, { alg: "HS512" }), /HS256/],
    ["that claims RS256", signToken(admin, { alg: "RS256" }), /HS256/],
    ["of another secret", signToken(admin, { secret: "x".repeat(32) }), /secret/],
    ["of an empty secret", signToken(admin, { secret: "" }), /secret/],
    ["with altered claims", `${header}.${signToken(admin).split(".")[1]}.${signature}`, /secret/],
    ["without its signature", `${header}.${claims}.`, /secret/],
    ["with half its signature", `${header}.${claims}.${signature?.slice(0, 20)}`, /secret/],
    ["of two dots", "..", /JWT/],
    ["that is no JWT", "letmein", /JWT/],
    ["that is empty", "", /JWT/],
    ["that is too long", signToken({ ...admin, note: "x".repeat(4096) }), /4096 bytes/],
    ["without a role", signToken({}), /`role`/],
    ["with the role none", signToken({ role: "none" }), /`role`/],
    ["with an empty world", signToken({ ...admin, world: "" }), /`world`/],
    ["with a list of worlds", signToken({ ...admin, world: ["sandbox"] }), /`world`/],
    ["with a long name", signToken({ ...admin, sub: "x".repeat(129) }), /`sub`/],
    ["with ops as text", signToken({ ...admin, ops: "dye" }), /`ops`/],
    ["with half a colour", signToken({ ...admin, dye: [1, 0] }), /`dye`/],
  ];
  for (const [name, token, message] of badTokens)
    test(`a token ${name} is refused`, async () => {
      assertFailure(await server.get("/v1/worlds", { token }), 401, "unauthenticated", message);
      const refusal = await Socket.refusal(server, "sandbox", { token });
      assertFailure(refusal, 401, "unauthenticated", message);
    });

  test("the world claim hides the other worlds and forbids managing any", async () => {
    const world = await server.createWorld();
    const token = server.token("admin", { world });
    const { worlds } = (await server.get("/v1/worlds", { token })).json;
    assert.deepEqual([worlds.length, worlds[0].name], [1, world]);
    assert.equal((await server.command(world, "step", {}, token)).status, 200);
    for (const other of ["sandbox", "missing"]) {
      const answer = await server.get(`/v1/worlds/${other}`, { token });
      assertFailure(answer, 403, "permission_denied", /is for the world/);
    }
    const path = `/v1/worlds/${world}`;
    for (const answer of [
      await server.request("DELETE", path, { token }),
      await server.request("PUT", `${path}?replace=1`, { token, body: POND }),
    ])
      assertFailure(answer, 403, "permission_denied", /without `world`/);
  });

  test("the ops claim narrows a role and never widens it", async () => {
    const world = await server.createWorld();
    const token = server.token("play", { ops: ["dye", "pause", "unheard_of"] });
    assert.equal((await server.command(world, "dye", DAB, token)).status, 200);
    const valve = { name: "tap", opening: 1 };
    assert.equal((await server.command(world, "valve", valve, token)).status, 403);
    assert.equal((await server.command(world, "pause", {}, token)).status, 403);
    const narrowAdmin = { token: server.token("admin", { ops: ["pause"] }) };
    assert.equal((await server.request("DELETE", `/v1/worlds/${world}`, narrowAdmin)).status, 403);
  });

  test("the dye claim keeps other colours out of the world", async () => {
    const world = await server.createWorld();
    const token = server.token("play", { dye: [0, 1, 0] });
    await server.command(world, "dye", { ...DAB, dye: [1, 0, 0] }, token);
    await server.command(world, "dye", { ...DAB, dye: [0, 1, 0] }, token);
    await server.command(world, "step");
    const sample = async (measure: string) =>
      (await server.command(world, "sample", { at: [DAB.at], measure })).json.values[0];
    assert.equal(await sample("dye.r"), 0);
    assert.ok((await sample("dye.g")) > 0);
  });

  test("a socket and an event stream end when their token does", async () => {
    const world = await server.createWorld();
    const token = server.token("view", { exp: Date.now() / 1000 + 8 });
    const stream = await Wire.open(server);
    stream.socket.write(
      `GET /v1/worlds/${world}/events?token=${token} HTTP/1.1\r\nAccept: text/event-stream\r\n\r\n`,
    );
    const socket = await Socket.open(server, world, { token });
    assert.equal((await stream.answer()).status, 200);
    assert.deepEqual(await socket.closed(), { code: 4401, reason: "the token has expired" });
    assert.match((await stream.record()).data ?? "", /the token has expired/);
    await stream.closed();
  });

  test("a player is the token's sub, as text", async () => {
    const sub = '<b>"é"</b>\n';
    const world = await server.createWorld();
    const { hello } = await Socket.open(server, world, { token: server.token("play", { sub }) });
    assert.deepEqual([hello.player, hello.guest], [sub, undefined]);
  });

  test("a guest stays the same player by a secret that its id does not give away", async () => {
    const world = await server.createWorld();
    const token = server.token("play");
    const join = async (query?: string) =>
      (await Socket.open(server, world, { token, query })).hello;
    const [first, stranger] = [await join(), await join()];
    assert.notEqual(stranger.player, first.player);
    assert.equal((await join(`guest=${first.guest}`)).player, first.player);
    assert.notEqual((await join(`guest=${first.player}`)).player, first.player);

    const put = { name: "rock", object: ROCK };
    assert.equal((await server.command(world, `put?guest=${first.guest}`, put, token)).status, 200);
    const remove = (guest: string) =>
      server.command(world, `remove?guest=${guest}`, { name: "rock" }, token);
    assert.equal((await remove(stranger.guest)).status, 403);
    assert.equal((await remove(first.guest)).status, 200);
    assertFailure(await remove("short"), 400, "invalid_argument", /guest/);
  });

  test("plain requests with one token are one player", async () => {
    const world = await server.createWorld();
    const [mine, other] = [server.token("play", { jti: 1 }), server.token("play", { jti: 2 })];
    await server.command(world, "put", { name: "rock", object: ROCK }, mine);
    assert.equal((await server.command(world, "remove", { name: "rock" }, other)).status, 403);
    assert.equal((await server.command(world, "remove", { name: "rock" }, mine)).status, 200);
  });

  test("no token reaches the output", () => {
    assert.doesNotMatch(server.program.stdout + server.program.stderr, /eyJ|token/);
  });
});

describe("callers without a token", () => {
  const listed = "https://game.example";
  const server = suiteServer({
    args: ["--origin", `${listed}/`, "--public-url", "https://fluid.example/sluice"],
  });
  const visit = (headers: Record<string, string>, token: string | null = null) =>
    server.get("/v1/worlds", { token, headers });

  test("play in the gallery, and reach nothing else", async () => {
    const world = await server.createWorld();
    const socket = await Socket.open(server, "sandbox", { token: null });
    assert.equal(socket.hello.role, "play");
    socket.ws.close();
    assert.equal((await server.command("sandbox", "reset", {}, null)).status, 403);
    assert.equal((await server.get(`/v1/worlds/${world}`, { token: null })).status, 401);
    assert.equal((await server.get("/v1/worlds/sandbx", { token: null })).status, 404);
    const creation = await server.request("PUT", "/v1/worlds/mine", { token: null, body: POND });
    assert.equal(creation.status, 401);
    const names = (await visit({})).json.worlds.map(({ name }: { name: string }) => name);
    assert.ok(names.includes("sandbox") && !names.includes(world));
  });

  test("do not include one whose token is bad", async () => {
    assert.equal((await server.get("/v1/worlds/sandbox", { token: "letmein" })).status, 401);
  });

  test("may come from our own pages and from listed ones", async () => {
    const local = `localhost:${server.port}`;
    const allowed: Record<string, string>[] = [
      { origin: server.url },
      { origin: `http://${local}`, host: local },
      { origin: `http://${local}` },
      { origin: "http://localhost:9", host: "localhost:9" },
      { origin: "https://fluid.example", host: "fluid.example" },
      { origin: listed },
    ];
    for (const headers of allowed)
      assert.equal((await visit(headers)).status, 200, JSON.stringify(headers));
  });

  test("are refused from any other origin, on a socket too", async () => {
    for (const origin of [
      "https://evil.example",
      "null",
      "http://localhost:9",
      "http://game.example",
      `${listed}.evil.example`,
      `${server.url}.evil.example`,
    ]) {
      assertFailure(await visit({ origin }), 403, "permission_denied", /Origin.*--origin/);
      const refusal = await Socket.refusal(server, "sandbox", { token: null, headers: { origin } });
      assertFailure(refusal, 403, "permission_denied", /Origin/);
    }
  });

  test("are refused under a name that was rebound to us, with or without an Origin", async () => {
    for (const name of ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example"]) {
      const host = `${name}:${server.port}`;
      assertFailure(await visit({ host }), 403, "permission_denied", /Host/);
      const headers = { host, origin: `http://${host}` };
      assertFailure(await visit(headers), 403, "permission_denied", /Host/);
      assert.equal((await Socket.refusal(server, "sandbox", { token: null, headers })).status, 403);
      assert.equal((await visit(headers, server.admin)).status, 200);
    }
  });

  test("only a listed origin may read answers from another site", async () => {
    const allowedOrigin = async (method: string, origin: string) => {
      const answer = await server.request(method, "/v1/worlds/missing", { headers: { origin } });
      return answer.headers["access-control-allow-origin"];
    };
    for (const method of ["OPTIONS", "GET"]) {
      assert.equal(await allowedOrigin(method, listed), listed);
      assert.equal(await allowedOrigin(method, "https://evil.example"), undefined);
    }
    const preflight = await server.request("OPTIONS", "/v1/worlds/sandbox/dye", { token: null });
    assert.equal(preflight.status, 204);
    assert.match(preflight.headers["access-control-allow-headers"] ?? "", /Authorization/);
  });

  test("lose a gallery world once an admin replaces it", async () => {
    const socket = await Socket.open(server, "sandbox", { token: null });
    assert.equal((await server.request("PUT", "/v1/worlds/sandbox", { body: POND })).status, 409);
    assert.equal((await socket.ask({ op: "dye", ...DAB })).ok, true);
    await server.request("PUT", "/v1/worlds/sandbox?replace=1", { body: POND });
    assert.equal((await socket.closed()).code, 4401);
    assert.deepEqual(
      socket.unread.filter((message) => message.op === "reset"),
      [],
    );
    assert.equal((await server.get("/v1/worlds/sandbox", { token: null })).status, 401);
  });
});

for (const [role, reading, stirring] of [
  ["none", 401, 401],
  ["view", 200, 403],
  ["play", 200, 200],
] as const)
  test(`--anonymous ${role} holds for every world, the gallery too`, async (t) => {
    const server = await startServer(t, { args: ["--anonymous", role] });
    for (const world of ["sandbox", await server.createWorld()]) {
      assert.equal((await server.get(`/v1/worlds/${world}`, { token: null })).status, reading);
      assert.equal((await server.command(world, "dye", DAB, null)).status, stirring);
    }
  });
