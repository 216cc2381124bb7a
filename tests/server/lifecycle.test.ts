import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { test } from "node:test";
import { Program, sluice } from "./support/program.ts";
import { assertFailure, POND, type Server, startServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";
import { readClaims } from "./support/tokens.ts";
import { Wire } from "./support/wire.ts";

/** The addresses that listen on the server's port, as the kernel lists them. */
function listeningAddresses(server: Server): string[] {
  const port = server.port.toString(16).toUpperCase().padStart(4, "0");
  const listening = new RegExp(`^ *\\d+: (\\w+):${port} \\S+ 0A `, "gm");
  return ["tcp", "tcp6"]
    .filter((table) => existsSync(`/proc/net/${table}`))
    .flatMap((table) =>
      [...readFileSync(`/proc/net/${table}`, "utf8").matchAll(listening)].map(([, a = ""]) => a),
    );
}

function limitDescriptors(flags: string, count: string) {
  return (command: string[]) => [
    "sh",
    "-c",
    `ulimit ${flags} ${count} && exec "$@"`,
    "sh",
    ...command,
  ];
}

for (const host of ["127.0.0.1", "localhost"])
  test(`--listen ${host} binds the loopback address and no other`, async (t) => {
    const server = await startServer(t, { args: ["--listen", `${host}:0`] });
    assert.deepEqual(listeningAddresses(server), ["0100007F"]);
    assert.equal(server.url, `http://${host}:${server.port}`);
  });

const hasIpv6 = networkInterfaces().lo?.some(({ address }) => address === "::1");

test("--listen [::1] binds that address and no other", { skip: !hasIpv6 }, async (t) => {
  const server = await startServer(t, { args: ["--listen", "[::1]:0"] });
  assert.deepEqual(listeningAddresses(server), ["00000000000000000000000001000000"]);
  assert.equal((await server.get("/v1/worlds", { token: null })).status, 200);
});

test("a busy port is a failure that names it", async (t) => {
  const { port } = await startServer(t);
  const second = await sluice(["serve", "--listen", `127.0.0.1:${port}`, "--backend", "cpu"]);
  assert.deepEqual([second.status, second.stdout], [1, ""]);
  assert.match(second.stderr, new RegExp(`127.0.0.1 port ${port}: Address already in use`));
});

test("a port can be taken again at once", async (t) => {
  const first = await startServer(t);
  await Socket.open(first, await first.createWorld());
  await first.stop();
  const second = await startServer(t, { args: ["--listen", `127.0.0.1:${first.port}`] });
  assert.equal((await second.get("/healthz")).status, 200);
});

for (const signal of ["SIGINT", "SIGTERM"] as const)
  test(`${signal} tells every client, and exits with 0`, async (t) => {
    const server = await startServer(t);
    const running = await server.createWorld(POND, { paused: false });
    const viewer = await Socket.open(server, running, { query: "fields=dye" });
    await viewer.nextOf("frame");

    const [idle, stream, stepper] = [
      await Wire.open(server),
      await Wire.open(server),
      await Wire.open(server),
    ];
    stream.sendHead(`GET /v1/worlds/${running}/events`, "Accept: text/event-stream");
    await stream.answer();
    const paused = await server.createWorld();
    const watcher = await Socket.open(server, paused, { query: "summary=30" });
    const body = '{"ticks": 100000}';
    stepper.sendHead(`POST /v1/worlds/${paused}/step`, `Content-Length: ${body.length}`);
    stepper.socket.write(body);
    await watcher.next(({ type, tick }) => type === "summary" && tick > 0);

    await server.stop(signal);
    assert.deepEqual(await viewer.closed(), { code: 1001, reason: "the server is stopping" });
    assert.match((await stream.record()).data ?? "", /the server is stopping/);
    assertFailure(await stepper.answer(), 503, "unavailable", /stopping/);
    await idle.closed();
  });

test("a client that reads nothing cannot keep the server from stopping", async (t) => {
  const server = await startServer(t);
  const world = await server.createWorld({ ...POND, cells: [16, 8], dye_cells: [1024, 512] });
  const socket = await Socket.open(server, world);
  socket.ws.pause();
  const download = await Wire.open(server);
  download.sendHead(`GET /v1/worlds/${world}/fields/dye.npy`);
  await download.readUntil("200 OK");
  download.socket.pause();

  await server.stop();
  socket.ws.terminate();
  download.socket.destroy();
});

test("a full server says so, and serves again once there is room", async (t) => {
  const server = await startServer(t, { wrap: limitDescriptors("-n", "132") });
  const world = await server.createWorld();
  const sockets: Socket[] = [];
  while (sockets.length < 19) sockets.push(await Socket.open(server, world));
  const last = await Socket.open(server, world);
  assertFailure(await server.get("/healthz"), 503, "unavailable", /no room/);

  // More than it has descriptors for. They wait in the backlog, and each gets its answer.
  const crowd = await Promise.all(Array.from({ length: 150 }, () => Wire.open(server)));
  assert.equal((await last.ask({ op: "step" })).ok, true);
  for (const wire of crowd) wire.sendHead("GET /healthz");
  for (const wire of crowd) assert.equal((await wire.answer()).status, 503);

  for (const socket of sockets) socket.ws.close();
  await Promise.all(sockets.map((socket) => socket.closed()));
  assert.equal((await server.get("/healthz")).status, 200);
});

test("the limit of descriptors is fitted to 16,384 connections, from below or above", async (t) => {
  for (const count of ["256", '"$(ulimit -Hn)"']) {
    const { program } = await startServer(t, { wrap: limitDescriptors("-Sn", count) });
    const limits = readFileSync(`/proc/${program.child.pid}/limits`, "utf8");
    const [, soft, hard] = limits.match(/Max open files +(\d+) +(\d+)/) ?? [];
    assert.equal(Number(soft), Math.min(Number(hard), 16384 + 112));
  }
});

test("links with tokens are printed on a terminal, and nowhere else", async (t) => {
  const piped = await startServer(t);
  assert.equal(piped.program.stdout, `Serving at ${piped.url}/\n`);

  const onTerminal = new Program(["serve", "--listen", "127.0.0.1:0", "--backend", "cpu"], {
    wrap: (command) => ["script", "-qec", `exec '${command.join("' '")}'`, "/dev/null"],
  });
  const [, admin = "", invitation = ""] = await onTerminal.prints(
    /#token=(\S+)\s.*#token=(\S+)\s/s,
  );
  assert.deepEqual([readClaims(admin).role, readClaims(invitation).role], ["admin", "play"]);
  onTerminal.child.stdin?.write("\x03");
  assert.equal((await onTerminal.outcome()).status, 0);
});
