import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, sluice } from "./support/program.ts";
import { assertFailure, POND, Server, type ServerOptions, startServer } from "./support/server.ts";

const DAB = { at: [1, 0.5], radius: 0.2, dye: [0, 1, 0] };

function pondOptions(...flags: string[]): ServerOptions & { cwd: string; data: string } {
  const cwd = folderWith({ "pond.json": JSON.stringify(POND) });
  return { args: ["pond.json", ...flags], cwd, data: join(cwd, "data") };
}

async function describePond(server: Server) {
  const { epoch, tick, seq, hash, saves } = (await server.get("/v1/worlds/pond")).json;
  return { epoch, tick, seq, hash, saves };
}

/** Scores the pond's goal, and stops the server. */
async function playAndStop(options: ServerOptions) {
  const server = await new Server().start(options);
  const commands = [{ op: "pause" }, { op: "valve", name: "tap", opening: 1 }];
  await server.command("pond", "commands", [...commands, { op: "step", ticks: 10 }]);
  const played = await describePond(server);
  assert.equal(played.seq, 1);
  await server.stop();
  return played;
}

test("a world resumes, until its scene's file changes", async (t) => {
  const options = pondOptions();
  const played = await playAndStop(options);
  assert.equal(statSync(join(options.data, "sluice.db")).mode & 0o077, 0);
  writeFileSync(join(options.cwd, "pond.json"), JSON.stringify(POND, null, 2));
  const second = await startServer(t, options);
  assert.deepEqual(await describePond(second), played);
  await second.stop();

  writeFileSync(join(options.cwd, "pond.json"), JSON.stringify({ ...POND, cells: [16, 8] }));
  const third = await startServer(t, options);
  const { epoch, seq, saves } = await describePond(third);
  assert.deepEqual([epoch, seq, Object.keys(saves)], [2, 1, ["before-change-1"]]);
  await third.command("pond", "pause");
  await third.command("pond", "load", { name: "before-change-1" });
  assert.equal((await describePond(third)).hash, played.hash);
  assert.match((await third.stop()).stderr, /pond starts anew, since its scene has changed/);
});

test("a world goes on under the other back end, with its events", async (t) => {
  const options = pondOptions();
  const played = await playAndStop(options);
  const env = { ASAN_OPTIONS: "detect_leaks=0" };
  const server = await startServer(t, { ...options, env, backend: "vulkan" });
  assert.deepEqual(await describePond(server), played);
  await server.command("pond", "step", { ticks: 2 });
  assert.equal((await server.get("/v1/worlds/pond/events")).json.events.length, 1);
});

test("a corrupt checkpoint fails the health check, and the one before is used", async (t) => {
  const options = pondOptions();
  const played = await playAndStop(options);
  const folder = join(options.data, "checkpoints");
  assert.deepEqual(readdirSync(folder), ["pond.1.checkpoint"]);
  writeFileSync(join(folder, "pond.1.checkpoint"), "SLUICECK");
  writeFileSync(join(folder, "pond.7.checkpoint"), "half written");

  const server = await startServer(t, options);
  assert.deepEqual(await describePond(server), played);
  assertFailure(await server.get("/healthz"), 503, "unavailable", /corrupt/);
  assert.match((await server.stop()).stderr, /pond\.1\.checkpoint is corrupt/);
  assert.deepEqual(readdirSync(folder), ["pond.8.checkpoint"]);
});

test("a disk that fills up refuses changes, and keeps those that it acknowledged", async (t) => {
  const options = pondOptions();
  await playAndStop(options);
  const limited = await new Server().start({
    ...options,
    wrap: (command) => ["sh", "-c", 'ulimit -f 256 && exec "$@"', "sh", ...command],
  });
  let acknowledged = 0;
  // A write that failed is tried again, and may fit once the write-ahead log has been emptied.
  while ((await limited.get("/healthz")).status === 200)
    if ((await limited.command("pond", "dye", DAB)).status === 200) acknowledged++;
  assert.ok(acknowledged > 0);
  limited.program.child.kill("SIGKILL");
  assert.match((await limited.program.outcome()).stderr, /cannot write to .*sluice\.db/);

  const server = await startServer(t, options);
  const journal = (await server.get("/v1/worlds/pond/journal")).bytes.toString();
  assert.ok((journal.match(/"op":"dye"/g)?.length ?? 0) >= acknowledged);
});

for (const name of ["sluice.db", "sluice.db-wal", "."]) {
  test(`nothing is acknowledged once ${name} is deleted from a folder in use`, async (t) => {
    const options = pondOptions();
    const server = await startServer(t, options);
    rmSync(join(options.data, name), { recursive: true });
    assertFailure(await server.command("pond", "dye", DAB), 503, "unavailable", /stored|disk/);
    assertFailure(await server.get("/healthz"), 503, "unavailable", /disk/);
    assert.match((await server.stop()).stderr, /sluice\.db or its -wal has been deleted/);
    assert.equal((await (await startServer(t, options)).command("pond", "dye", DAB)).status, 200);
  });
}

test("two servers cannot share a folder, unless one stores nothing", async (t) => {
  const options = pondOptions();
  await startServer(t, options);
  const { status, stderr } = await Server.launch(options).outcome();
  assert.equal(status, 1);
  assert.match(stderr, /another server is using the data folder/);
  await startServer(t, { ...options, args: ["pond.json", "--ephemeral"] });
  assert.equal((await sluice(["token", "--role", "view", "--data", options.data])).status, 0);
});

test("a database of a later version, or none at all, is refused and left as it is", async () => {
  const options = pondOptions();
  await playAndStop(options);
  const path = join(options.data, "sluice.db");
  const later = readFileSync(path);
  const userVersionOffset = 60;
  later.writeUInt32BE(99, userVersionOffset);
  const cases: [Buffer, RegExp][] = [
    [later, /version 99 of the schema/],
    [Buffer.alloc(4096, "text"), /sluice\.db: file is not a database/],
  ];
  for (const [bytes, message] of cases) {
    writeFileSync(path, bytes);
    const { status, stderr } = await Server.launch(options).outcome();
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.deepEqual(readFileSync(path), bytes);
  }
});

test("what an admin puts in the gallery's place is no demo, after a restart either", async (t) => {
  const options = { data: folderWith({}) };
  const first = await startServer(t, options);
  await first.request("PUT", "/v1/worlds/maze?replace=1", { body: POND });
  await first.request("DELETE", "/v1/worlds/smoke");
  assert.equal((await first.command("maze", "fork", { world: "smoke" })).status, 200);
  const statuses = (server: Server) =>
    Promise.all(
      ["maze", "smoke", "sandbox"].map(
        async (world) => (await server.get(`/v1/worlds/${world}/events`, { token: null })).status,
      ),
    );
  assert.deepEqual(await statuses(first), [401, 401, 200]);
  await first.stop();
  assert.deepEqual(await statuses(await startServer(t, options)), [401, 401, 200]);
});

test("the storage benchmark sees events in each setting", async () => {
  const flags = ["--backend=cpu", "--json", "--cells", "64", "--seconds", "1.5"];
  const { status, stdout, stderr } = await sluice(["bench", "storage", ...flags]);
  assert.equal(status, 0, stderr);
  const [memory, stored, checkpointed] = JSON.parse(stdout).cases.storage;
  assert.ok(memory.events > 0 && stored.events > 0 && checkpointed.events > 0);
  assert.equal(stored.checkpoints, 0);
});
