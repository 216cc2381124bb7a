import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { assertFailure, type Json, POND, startServer, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";

const sizeOfPng = (png: Buffer) => [png.readUInt32BE(16), png.readUInt32BE(20)];
const claimsOf = (token: string) =>
  JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());

describe("what a lobby asks", () => {
  const server = suiteServer();
  const invite = (world: string, token: string | null, query = "") =>
    server.request("POST", `/v1/worlds/${world}/invitations${query}`, { token, body: "" });

  test("each gallery scene has its kind, a sentence and a poster", async () => {
    const { scenes } = (await server.get("/v1/gallery", { token: null })).json;
    const { worlds } = (await server.get("/v1/worlds", { token: null })).json;
    const pairs = (all: Json[]) => all.map(({ name, kind }) => [name, kind]);
    assert.deepEqual(pairs(scenes), pairs(worlds));
    for (const { name, about } of scenes) {
      assert.match(about, /^[A-Z][^#\n]{5,200}[a-z]\.$/);
      assert.doesNotMatch(about, / {2}/);
      assert.equal(
        (await server.get(`/poster-${name}.webp`)).headers["content-type"],
        "image/webp",
      );
    }
  });

  test("thumbnails and listings wake no world", async () => {
    const { worlds } = (await server.get("/v1/worlds", { token: null })).json;
    for (const { name } of worlds) {
      const { status, bytes } = await server.get(`/v1/worlds/${name}/thumbnail.png`, {
        token: null,
      });
      assert.equal(status, 200, name);
      assert.equal(Math.max(...sizeOfPng(bytes)), 400);
    }
    for (const { name } of worlds) {
      const { tick, built_in } = (await server.get(`/v1/worlds/${name}/status`, { token: null }))
        .json;
      assert.deepEqual([name, tick, built_in], [name, 0, true]);
    }
  });

  test("a thumbnail is kept until the world has moved, and needs the role", async () => {
    const world = await server.createWorld();
    const path = `/v1/worlds/${world}/thumbnail.png`;
    const blank = (await server.get(path)).bytes;
    assert.deepEqual(sizeOfPng(blank), [400, 200]);
    assert.deepEqual((await server.get(path)).bytes, blank);
    await server.command(world, "set", { look: { background: [1, 1, 1] } });
    assert.notDeepEqual((await server.get(path)).bytes, blank);
    assertFailure(await server.get(path, { token: null }), 401, "unauthenticated", /token/);
  });

  test("a world is made from a built-in scene, by a manager alone", async () => {
    const put = (query: string, options = {}) =>
      server.request("PUT", `/v1/worlds/mine?${query}`, { body: "", ...options });
    assertFailure(
      await put("scene=maze", { token: server.token("play") }),
      403,
      "permission_denied",
      /admin/,
    );
    assertFailure(
      await put("scene=haze"),
      404,
      "not_found",
      /"haze" is not a built-in scene \(dam, /,
    );
    assertFailure(await put("scene=maze", { body: POND }), 400, "invalid_argument", /not both/);
    const made = await put("scene=maze&paused=1");
    assert.equal(made.status, 201);
    assert.deepEqual(made.json.scene, (await server.get("/v1/worlds/maze")).json.scene);
    assert.equal((await server.get("/v1/worlds/mine/status")).json.built_in, false);
  });

  test("a caller learns its role, and whether it may create", async () => {
    const ask = async (token: string | null) => (await server.get("/v1/caller", { token })).json;
    assert.deepEqual(await ask(null), { role: "play", may_create: false });
    assert.deepEqual(await ask(server.admin), { role: "admin", may_create: true });
    assert.deepEqual(await ask(server.token("admin", { world: "a", sub: "red" })), {
      role: "admin",
      player: "red",
      world: "a",
      may_create: false,
    });
  });

  test("an invitation reaches one world, and never outlasts or outranks its giver", async () => {
    const world = await server.createWorld();
    const exp = Math.floor(Date.now() / 1000) + 600;
    const { json } = await invite(world, server.token("admin", { world, exp }), "?role=view");
    assert.deepEqual(claimsOf(json.token), { role: "view", world, exp });
    assert.equal(json.link, `w/${world}#token=${json.token}`);
    assert.equal((await server.get(`/v1/worlds/${world}`, { token: json.token })).status, 200);

    assertFailure(
      await invite(world, server.admin, "?role=admin"),
      400,
      "invalid_argument",
      /role/,
    );
    for (const token of [
      server.token("play"),
      server.token("admin", { ops: ["pause"] }),
      server.token("admin", { dye: [1, 0, 0] }),
    ]) {
      assertFailure(await invite(world, token), 403, "permission_denied", /only an admin/);
      assert.equal(
        (await server.get(`/v1/worlds/${world}/status`, { token })).json.may_invite,
        false,
      );
    }
    assert.deepEqual((await invite("sandbox", null)).json, { role: "play", link: "w/sandbox" });
  });

  test("an invitation names the public address", async (t) => {
    const own = await startServer(t, {
      args: ["maze", "--public-url", "https://fluid.example/play/"],
    });
    const { json } = await own.request("POST", "/v1/worlds/maze/invitations", { body: "" });
    assert.equal(json.link, `https://fluid.example/play/w/maze#token=${json.token}`);
  });

  test("a guest may choose a name, and a named player keeps theirs", async () => {
    const world = await server.createWorld();
    const guest = await Socket.open(server, world, { token: server.token("play") });
    const red = await Socket.open(server, world, { token: server.token("play", { sub: "red" }) });
    await guest.ask({ op: "cursor", name: "<b>Öz</b>" });
    await red.ask({ op: "cursor", name: "blue" });
    await guest.ask({ op: "cursor", at: [1, 0.5] });
    const { cursors } = await red.next((message) => message.cursors?.length === 1);
    assert.equal(cursors[0].name, "<b>Öz</b>");
    assert.deepEqual((await server.get(`/v1/worlds/${world}/status`)).json.players, [
      { player: "red", role: "play" },
      { player: cursors[0].player, role: "play", name: "<b>Öz</b>" },
    ]);
  });

  test("scripts come gzipped to a client that takes that", async () => {
    const plain = await server.get("/sluice.js");
    const packed = await server.get("/sluice.js", { headers: { "accept-encoding": "gzip, br" } });
    assert.equal(plain.headers["content-encoding"], undefined);
    assert.equal(packed.headers["content-encoding"], "gzip");
    assert.deepEqual(gunzipSync(packed.bytes), plain.bytes);
    assert.notEqual(packed.headers.etag, plain.headers.etag);
  });
});
