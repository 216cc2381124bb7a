// Tiers, parts and the limits on egress, over real sockets.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { type Json, startServer, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";

const JET = {
  kind: "grid",
  size: [1, 1],
  cells: [32, 32],
  dye_cells: [64, 64],
  objects: {
    jet: {
      type: "emitter",
      circle: { center: [0.3, 0.5], radius: 0.1 },
      velocity: [1, 0.2],
      dye: [1, 0.5, 0],
    },
  },
};

describe("frames", () => {
  const server = suiteServer();

  test("drop a tier for a viewer that lags, and climb back after a padded ping", async () => {
    const world = await server.createWorld(JET, { paused: false });
    const socket = await Socket.open(server, world, { query: "fields=dye&codec=compact" });
    let paddingBytes = 0;
    socket.ws.on("pong", (padding) => {
      paddingBytes += padding.length;
    });
    const acknowledge = (tick: number) => socket.ws.send(JSON.stringify({ op: "ack", tick }));

    const first = await socket.nextOf("frame");
    let frame = first;
    while (frame.tier === 0) {
      acknowledge(first.tick);
      frame = await socket.nextOf("frame");
    }
    assert.equal(frame.base, undefined);
    const lowTier = frame.tier;
    while (frame.tier >= lowTier) {
      acknowledge(frame.tick);
      frame = await socket.nextOf("frame");
    }
    assert.equal(frame.base, undefined);
    assert.ok(paddingBytes > 1000, `${paddingBytes} bytes of padding`);
    await server.request("DELETE", `/v1/worlds/${world}`);
  });

  test("come in parts of at most max_message", async () => {
    const world = await server.createWorld(JET);
    await server.command(world, "step", { ticks: 60 });
    const whole = await (await Socket.open(server, world, { query: "fields=dye" })).nextOf("frame");
    const socket = await Socket.open(server, world, { query: "fields=dye&max_message=1024" });
    const parts: Json[] = [await socket.nextOf("part")];
    while (parts.length < parts[0].count) parts.push(await socket.nextOf("part"));
    assert.ok(parts.length > 1 && parts.every(({ index }, place) => index === place));
    assert.deepEqual(decode(Buffer.concat(parts.map(({ data }) => data))), whole);
  });
});

// A limit makes a least time, which no slow machine can break.
for (const flag of ["--max-egress", "--max-viewer-bitrate"]) {
  test(`${flag} holds for a download`, async (t) => {
    const megabits = 2;
    const server = await startServer(t, { args: [flag, `${megabits}`] });
    const world = await server.createWorld({ kind: "grid", size: [1, 1], cells: [192, 192] });
    const start = performance.now();
    const { bytes } = await server.get(`/v1/worlds/${world}/fields/dye.npy`);
    const seconds = (performance.now() - start) / 1000;
    const burstSeconds = 0.6;
    assert.ok(bytes.length > 192 * 192 * 12);
    assert.ok(seconds >= (8e-6 * bytes.length) / megabits - burstSeconds, `${seconds} s`);
  });
}
