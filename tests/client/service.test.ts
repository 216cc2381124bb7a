// The client library, on hearing what a cluster says.

import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import WebSocket from "ws";
import { connect, type Frame } from "../../web_client/client/index.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { suiteServer } from "../server/support/server.ts";
import { Interpreter } from "./interpreter.ts";

describe("the client of a cluster", { timeout: 2 * PATIENCE_MS }, () => {
  const server = suiteServer();

  async function join(t: TestContext) {
    const [world, line] = [await server.createWorld(), await Interpreter.start(t, server)];
    const client = await connect({ url: line.url, token: server.admin, WebSocket, world });
    t.after(() => client.close());
    const hear = (available: boolean) => {
      line.sayAvailable(world, available);
      return client.next("service");
    };
    return { world, line, client, hear };
  }

  test("it stays open while the world is away, and drops what is posted", async (t) => {
    const { client, hear } = await join(t);
    assert.equal((await hear(false)).message, "as the test says");
    assert.deepEqual([client.status.state, client.isAvailable], ["open", false]);
    client.post({ op: "remove", name: "goal" });
    assert.equal(await client.deliver({ op: "remove", name: "tap" }), undefined);

    assert.equal((await hear(true)).available, true);
    assert.equal(await client.deliver({ op: "remove", name: "goal" }), 1);
    assert.ok(client.isAvailable && client.world?.objects.has("tap"));
  });

  test("a new connection ends an outage", async (t) => {
    const { line, client, hear } = await join(t);
    await hear(false);
    line.cut();
    assert.equal((await client.next("service")).available, true);
  });

  test("after an outage it shows a picture that is older than its last", async (t) => {
    const { line, client, hear } = await join(t);
    const frames: Frame[] = [];
    client.on("frame", (frame) => frames.push(frame));
    client.subscribe({ fields: ["dye"], codec: "compact" });
    await client.next("cells");
    const stepped = client.next("cells", ({ tick }) => tick === 1);
    await client.sendAll([{ op: "valve", name: "tap", opening: 1 }, { op: "step" }]);
    await stepped;

    await hear(false);
    await hear(true);
    line.say(frames[0] as Frame);
    assert.equal((await client.next("cells")).tick, 0);
  });

  test("it takes a change by nobody, and the largest numbers of connections", async (t) => {
    const { world, line, client } = await join(t);
    line.say({ type: "change", world, epoch: 1, tick: 1, op: "remove", name: "goal", by: null });
    assert.equal((await client.next("world")).objects.has("goal"), false);
    const cursors = [{ connection: 2 ** 52 - 1, player: "far", at: [1, 0.5] }];
    line.say({ type: "presence", world, count: 2, cursors });
    assert.deepEqual((await client.next("presence", ({ count }) => count === 2)).cursors, cursors);
  });
});
