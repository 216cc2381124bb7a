import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { sluice, temporaryFolder } from "./support/program.ts";
import { type Json, startServer } from "./support/server.ts";

const SCENE = `kind: grid
size: [2, 1]
cells: [16, 8]
dye_cells: [32, 16]
tick_rate: 50
objects:
  tap: {type: emitter, circle: {center: [0.5, 0.5], radius: 0.3}, dye: [1, 0, 0], opening: 0}
  ink: {type: probe, circle: {center: [0.5, 0.5], radius: 0.1}, measure: ink}
  goal: {type: trigger, probe: ink, above: 0.5, then: [{op: valve, name: tap, opening: 0}]}
`;

const OPEN = '{"tick": 3, "op": "valve", "name": "tap", "opening": 1}';
const STIR = '{"tick": 5, "op": "force", "at": [1, 0.5], "radius": 0.2, "velocity": [1, 0]}';
const PROBE = { type: "probe", point: [0.5, 0.5], measure: "ink" };

async function run(args: string[], commands?: string | Buffer) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "tank.yaml"), SCENE);
  if (commands !== undefined) writeFileSync(join(cwd, "do.jsonl"), commands);
  const file = commands === undefined ? [] : ["--commands", "do.jsonl"];
  const outcome = await sluice(["run", "tank.yaml", "--backend", "cpu", ...file, ...args], { cwd });
  return { ...outcome, cwd };
}

async function result(args: string[], commands?: string | Buffer) {
  const { status, stdout, stderr } = await run(args, commands);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

async function assertBadInput(args: string[], commands: string | undefined, message: RegExp) {
  const { status, stdout, stderr } = await run(args, commands);
  assert.equal(status, 2, stderr);
  assert.equal(stdout, "");
  assert.match(stderr, message);
}

describe("sluice run", () => {
  test("prints the last summary, the back end, the events and the hash", async () => {
    const last = await result(["--seconds", "0.2"], OPEN);
    assert.deepEqual([last.world, last.tick, last.time, last.backend], ["tank", 10, 0.2, "cpu"]);
    assert.deepEqual(last.triggers, { goal: true });
    assert.equal(last.events.length, 1);
    assert.deepEqual([last.events[0].trigger, last.events[0].tick], ["goal", 3]);
    assert.equal(last.hash, (await result(["--ticks", "10"], OPEN)).hash);
    const decaying = await result(["--ticks", "10", "--set", "params.dye_decay=5"], OPEN);
    assert.ok(decaying.probes.ink < 0.7 * last.probes.ink);
    assert.equal((await result(["--ticks", "0"])).tick, 0);
  });

  test("repeats a live session from the ticks in its replies", async (t) => {
    const server = await startServer(t);
    const world = await server.createWorld(SCENE, { paused: false });
    const lines: string[] = [];
    const send = async (op: string, args: object) => {
      const { tick } = (await server.command(world, op, args)).json;
      lines.push(JSON.stringify({ tick, op, ...args }));
    };
    await send("valve", { name: "tap", opening: 1 });
    for (let i = 1; i <= 30; i++)
      await send("force", { at: [i / 16, 0.5], radius: 0.2, velocity: [0.3, 1], seconds: 0.1 });
    await server.command(world, "pause");
    await server.command(world, "step", { ticks: 3 });

    const live = (await server.get(`/v1/worlds/${world}`)).json;
    const { events } = (await server.get(`/v1/worlds/${world}/events`)).json;
    const repeated = await result(["--ticks", `${live.tick}`], lines.join("\n"));
    const essence = (event: Json) => [event.seq, event.tick, event.edge, event.value];
    assert.equal(repeated.hash, live.hash);
    assert.ok(events.length > 0);
    assert.deepEqual(repeated.events.map(essence), events.map(essence));
  });

  test("a command file as people save it gives the same hash as a clean one", async () => {
    const { hash } = await result(["--ticks", "8"], `${OPEN}\n${STIR}\n`);
    const untidy = `\ufeff\r\n${STIR}\r\n \t\r\n  ${OPEN}`;
    for (const bytes of [Buffer.from(untidy), Buffer.from(untidy, "utf16le")])
      assert.equal((await result(["--ticks", "8"], bytes)).hash, hash);
    assert.notEqual((await result(["--ticks", "8"], "")).hash, hash);
  });

  test("commands of one tick keep their order, and those past the end are mentioned", async () => {
    const shut = OPEN.replace('"opening": 1', '"opening": 0');
    const { stdout, stderr } = await run(["--ticks", "4"], [STIR, OPEN, shut].join("\n"));
    assert.equal(JSON.parse(stdout).probes.ink, 0);
    assert.match(stderr, /before 1 of the commands/);
  });

  test("a bad line is named by its place", async () => {
    const cases: [string, RegExp][] = [
      ['{"tick": 1, "op": "dye",}', /do\.jsonl:3:\d+: /],
      ['{"op": "reset"}', /do\.jsonl:3:1: .*"tick"/],
      ['{"tick": 0, "op": "reset"}', /do\.jsonl:3:\d+: tick/],
      ['{"tick": 99, "op": "valve", "name": "tap", "opening": 2}', /do\.jsonl:3:\d+: opening/],
      ['{"tick": 2, "op": "remove", "name": "tpa"}', /do\.jsonl:3:1: .*"tap"/],
      ['{"tick": 2, "op": "step"}', /do\.jsonl:3:1: step/],
      [`[${OPEN}]`, /do\.jsonl:3:1: each line/],
    ];
    for (const [line, message] of cases)
      await assertBadInput(["--ticks", "4"], `${OPEN}\r\n\r\n${line}\r\n`, message);
  });

  test("bad usage names the flag", async () => {
    await assertBadInput([], undefined, /--seconds or --ticks/);
    await assertBadInput(["--ticks", "1", "--seconds", "1"], undefined, /--seconds or --ticks/);
    await assertBadInput(["--ticks", "1.5"], undefined, /--ticks takes a whole number/);
    await assertBadInput(["--seconds", "0,5"], undefined, /--seconds takes a number/);
    await assertBadInput(["--ticks", "1", "--commands", "none"], undefined, /none: No such file/);
    await assertBadInput(["--ticks", "1", "--every", "1"], undefined, /--every.* need --out/);
    const out = ["--ticks", "1", "--out", "out"];
    await assertBadInput([...out, "--every", "0"], undefined, /--every takes a number/);
    await assertBadInput([...out, "--fields", "dye,velocty"], undefined, /mean "velocity"/);
    await assertBadInput([...out, "--formats", "npy,vtk"], undefined, /vtp or csv, not "vtk"/);
  });

  test("--out holds a row for each tick and an array for each field", async () => {
    const put = JSON.stringify({ tick: 4, op: "put", name: "-late", object: PROBE });
    const { cwd, stdout } = await run(["--ticks", "4", "--out", "a/b"], `${OPEN}\n${put}`);
    const out = join(cwd, "a/b");
    const { probes } = JSON.parse(stdout);
    const rows = readFileSync(join(out, "probes.csv"), "utf8").trimEnd().split("\n");
    assert.equal(rows.length, 5);
    assert.deepEqual(rows.slice(0, 2), ["tick,time,ink,'-late", "1,0.02,0,"]);
    assert.deepEqual(rows[4]?.split(",").map(Number), [4, 0.08, probes.ink, probes["-late"]]);

    assert.ok(readdirSync(out).includes("velocity.npy"));
    const dye = readFileSync(join(out, "dye.npy"));
    const start = 10 + dye.readUInt16LE(8);
    assert.match(dye.toString("latin1", 10, start), /'<f4'.*\(16,32,3,\)/);
    assert.equal(dye.length, start + 16 * 32 * 3 * 4);
    assert.ok(Math.abs(dye.readFloatLE(start + (8 * 32 + 8) * 3 * 4) - 1) < 1e-3);
  });

  test("an --out that cannot be written fails", async () => {
    const { status, stdout, stderr } = await run(["--ticks", "1", "--out", "tank.yaml"]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, /cannot write to tank\.yaml: Not a directory/);
  });
});
