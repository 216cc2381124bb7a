import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { sluice, temporaryFolder } from "./support/program.ts";
import { assertFailure, type Json, type Server, suiteServer } from "./support/server.ts";

const OBJECTS = `objects:
  tap: {type: emitter, circle: {center: [0.5, 0.7], radius: 0.15}, dye: [1, 0, 0], opening: 0}
  paddle: {type: obstacle, box: {min: [1.2, 0.1], max: [1.7, 0.2]}, motion: {spin: 2}}
  ink: {type: probe, circle: {center: [0.5, 0.6], radius: 0.2}, measure: ink, reduce: max}
  goal: {type: trigger, probe: ink, above: 0.5, then: [{op: valve, name: tap, opening: 0}]}
`;
const GRID = `kind: grid\nsize: [2, 1]\ncells: [16, 8]\n${OBJECTS}`;
const LIQUID = `kind: liquid\nsize: [2, 1]\nspacing: 0.1\n${OBJECTS}`;
const ROCK = { type: "obstacle", circle: { center: [1, 0.8], radius: 0.05 } };

async function download(server: Server, world: string, cwd: string, part: string) {
  const answer = await server.get(`/v1/worlds/${world}/${part}`);
  assert.equal(answer.status, 200);
  writeFileSync(join(cwd, part), answer.bytes);
}

function replay(cwd: string, ticks: number, ...more: string[]) {
  const files = ["--from", "checkpoint", "--commands", "journal"];
  return sluice(["run", "--backend", "cpu", ...files, "--ticks", `${ticks}`, ...more], { cwd });
}

describe("a downloaded checkpoint and journal", () => {
  const server = suiteServer();

  for (const [kind, scene] of Object.entries({ grid: GRID, liquid: LIQUID })) {
    test(`replay a ${kind} to the same hash and events`, async () => {
      const world = await server.createWorld(scene);
      const player = server.token("play", { sub: "a player" });
      await server.command(world, "step", { ticks: 2 });
      await server.command(world, "put", { name: "rock", object: ROCK }, player);
      await server.command(world, "valve", { name: "tap", opening: 1 }, player);
      await server.command(world, "step", { ticks: 9 });
      await server.command(world, "remove", { owner: "a player" });
      await server.command(world, "force", { at: [0.5, 0.5], radius: 0.2, velocity: [0.3, 1] });
      await server.command(world, "step", { ticks: 9 });

      const cwd = temporaryFolder();
      await download(server, world, cwd, "checkpoint");
      await download(server, world, cwd, "journal");
      const live = (await server.get(`/v1/worlds/${world}`)).json;
      const { events } = (await server.get(`/v1/worlds/${world}/events`)).json;
      const { status, stdout, stderr } = await replay(cwd, live.tick);
      assert.equal(status, 0, stderr);
      const repeated = JSON.parse(stdout);
      const essence = (event: Json) => [
        event.seq,
        event.epoch,
        event.tick,
        event.edge,
        event.value,
      ];
      assert.equal(repeated.hash, live.hash);
      assert.ok(events.length > 0);
      assert.deepEqual(repeated.events.map(essence), events.map(essence));
    });
  }

  test("are for admins only", async () => {
    const world = await server.createWorld(GRID);
    for (const part of ["checkpoint", "journal"]) {
      const answer = await server.get(`/v1/worlds/${world}/${part}`, {
        token: server.token("play"),
      });
      assertFailure(answer, 403, "permission_denied", /admin/);
    }
  });

  test("are refused if they do not belong together, or are damaged", async () => {
    const world = await server.createWorld(GRID);
    const cwd = temporaryFolder();
    await download(server, world, cwd, "checkpoint");
    await server.command(world, "reset");
    await server.command(world, "valve", { name: "tap", opening: 1 });
    await download(server, world, cwd, "journal");
    assert.match((await replay(cwd, 5)).stderr, /journal:1:.*follows tick 0 of epoch 2/);

    const whole = readFileSync(join(cwd, "checkpoint"));
    const damages: [Buffer, RegExp][] = [
      [whole.subarray(0, whole.length - 1), /corrupt or cut short/],
      [Buffer.from(whole).fill(0, 60, 70), /corrupt or cut short/],
      [Buffer.from(whole).fill(9, 8, 9), /version 9/],
      [Buffer.from(GRID), /not a Sluice checkpoint/],
    ];
    for (const [bytes, message] of damages) {
      writeFileSync(join(cwd, "checkpoint"), bytes);
      const { status, stderr } = await replay(cwd, 5);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });
});
