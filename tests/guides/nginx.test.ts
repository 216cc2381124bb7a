// deploy/nginx.conf in a real nginx. tests/browser/lasting.test.ts takes a browser through it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { type RequestOptions, request } from "node:https";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import WebSocket from "ws";
import { startNginx } from "../browser/nginx.ts";
import { temporaryFolder, withDeadline } from "../server/support/program.ts";
import { POND, startServer } from "../server/support/server.ts";

async function startProxied(t: TestContext) {
  const server = await startServer(t, { args: ["sandbox", "--trusted-proxy", "127.0.0.1"] });
  const folder = temporaryFolder();
  const root = await startNginx(t, server, folder);
  const ca = readFileSync(join(folder, "cert.pem"));
  const address = (path: string) => `${root}${path}?token=${server.admin}`;

  async function ask(path: string, options: RequestOptions = {}, body = "") {
    const sent = request(address(path), { ca, agent: false, ...options }).end(body);
    const [response] = await withDeadline(once(sent, "response"), path);
    return response as IncomingMessage;
  }
  const logs = () => ["sluice.log", "error.log"].map((name) => readFileSync(join(folder, name)));
  return { server, ca, address, ask, logs };
}

async function readUntil(stream: IncomingMessage, wanted: string): Promise<void> {
  let text = "";
  for await (const piece of stream) {
    text += piece;
    if (text.includes(wanted)) return;
  }
  assert.fail(`no ${wanted} in ${text}`);
}

test("a command goes in on a WebSocket, and its event comes out of a stream that stays open", async (t) => {
  const { server, ca, address, ask } = await startProxied(t);
  const world = await server.createWorld(POND, { paused: false });
  const headers = { accept: "text/event-stream" };
  const stream = await ask(`/v1/worlds/${world}/events`, { headers });
  const socket = new WebSocket(address(`/v1/worlds/${world}/ws`).replace("http", "ws"), { ca });
  await withDeadline(once(socket, "message"), "hello");
  socket.send(JSON.stringify({ op: "valve", name: "tap", opening: 1 }));
  await withDeadline(readUntil(stream, '"trigger":"goal"'), "the event");
  socket.terminate();
});

test("a scene of the largest size gets through", async (t) => {
  const { ask } = await startProxied(t);
  const scene = JSON.stringify(POND).padEnd(4 * 1024 * 1024);
  assert.equal((await ask("/v1/worlds/large", { method: "PUT" }, scene)).resume().statusCode, 201);
});

test("no token reaches a log, even while the server is down", async (t) => {
  const { server, address, ask, logs } = await startProxied(t);
  const status = async (path: string) =>
    (await ask(path, { headers: { referer: address("/") } })).resume().statusCode;
  assert.equal(await status("/v1/worlds"), 200);
  assert.equal(await status("/../elsewhere"), 404);
  await server.stop();
  assert.equal(await status("/v1/worlds"), 502);
  // The one worker has logged a request before it answers the next.
  assert.equal(await status("/healthz"), 502);
  const text = logs().join("");
  assert.match(text, /"GET \/fluid\/v1\/worlds" 502/);
  assert.ok(!text.includes(server.admin), text);
});
