// What the client library has for a game's back end.

import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { describe, type TestContext, test } from "node:test";
import {
  type ClientOptions,
  connect,
  createWorld,
  deleteWorld,
  describeCaller,
  listWorlds,
  signToken,
} from "../../web_client/client/index.ts";
import { WebSocket } from "../../web_client/client/node-globals.ts";
import { ReverseProxy } from "../client/proxy.ts";
import { goalScene, scoreGoal } from "../server/support/goals.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { suiteServer } from "../server/support/server.ts";
import { readClaims, SECRET } from "../server/support/tokens.ts";

globalThis.crypto ??= webcrypto as Crypto;

describe("a game's back end", { timeout: 2 * PATIENCE_MS }, () => {
  const server = suiteServer();

  async function join(t: TestContext, world: string, options: Partial<ClientOptions> = {}) {
    const { url, admin: token } = server;
    const client = await connect({ url, token, world, WebSocket, ...options });
    t.after(() => client.close());
    return client;
  }

  test("signs tokens that the server takes, and refuses a secret that is too short", async () => {
    const claims = { role: "play", sub: "Zoë 🌊", world: "arena" } as const;
    const token = await signToken(SECRET, claims, { ttl: 600 });
    const { role, player: sub, world } = await describeCaller({ url: server.url, token });
    assert.deepEqual({ role, sub, world }, claims);
    assert.ok(Math.abs(Number(readClaims(token).exp) - Date.now() / 1000 - 600) < 100);
    await assert.rejects(signToken("", claims), /has 0 bytes/);
  });

  test("creates, replaces and deletes a world", async () => {
    const admin = { url: server.url, token: server.admin };
    const find = async () => (await listWorlds(admin)).find(({ name }) => name === "match");
    const yaml = "kind: grid\nsize: [1, 1]\ncells: [16, 16]\n";
    await createWorld(admin, "match", yaml);
    assert.equal((await find())?.paused, false);
    await assert.rejects(createWorld(admin, "match", yaml), { code: "conflict" });
    await createWorld(admin, "match", yaml, { replace: true, paused: true });
    assert.equal((await find())?.paused, true);
    await assert.rejects(deleteWorld(admin, "match?x"), { name: "SluiceError" });
    await deleteWorld(admin, "match");
    assert.equal(await find(), undefined);
  });

  test("iterates each event once, through a cut line, until it is closed", async (t) => {
    const world = await server.createWorld(goalScene());
    await scoreGoal(server, world);
    const proxy = await ReverseProxy.start(t, server, "/fluid");
    const client = await join(t, world, { url: proxy.url, after: 0 });
    const seen = [];
    for await (const { seq } of client.events()) {
      seen.push(seq);
      if (seq === 6) client.close();
      if (seq !== 2 && seq !== 3) continue;
      proxy.cut();
      await scoreGoal(server, world);
      proxy.mend();
    }
    assert.deepEqual(seen, [1, 2, 3, 4, 5, 6]);
  });

  test("is told of a gap in the events", async (t) => {
    const client = await join(t, await server.createWorld(goalScene()), { after: 99 });
    await assert.rejects(client.events().next(), { code: "gap" });
  });

  test("comes back with a new token, even if a renewal fails", async (t) => {
    const proxy = await ReverseProxy.start(t, server, "/fluid");
    let isIssuerUp = false;
    const renewToken = () => {
      if (!isIssuerUp) throw new Error("busy");
      proxy.mend();
      return signToken(SECRET, { role: "view", sub: "renewed" });
    };
    const client = await join(t, await server.createWorld(), { url: proxy.url, renewToken });
    const failed = client.next("failure");
    proxy.cut();
    assert.match((await failed).message, /could not be renewed.*busy/);
    isIssuerUp = true;
    assert.equal((await client.next("world")).player, "renewed");
  });
});
