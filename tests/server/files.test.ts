// tests/files reads the formats themselves. Here the routes must give the same bytes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { folderWith, sluice } from "./support/program.ts";
import { assertFailure, POND, startServer, suiteServer } from "./support/server.ts";

const TAP = { ...POND.objects.tap, opening: 1, velocity: [0.5, 0.1] };
const SCENE = { ...POND, tick_rate: 50, objects: { ...POND.objects, tap: TAP } };
const TYPES = {
  npy: "application/octet-stream",
  png: "image/png",
  vti: "application/xml",
  csv: "text/csv",
};

describe("files over HTTP", () => {
  const server = suiteServer();
  const get = (world: string, rest: string) => server.get(`/v1/worlds/${world}/${rest}`);

  async function stepped(ticks: number, scene: unknown = SCENE) {
    const world = await server.createWorld(scene);
    await server.command(world, "step", { ticks });
    return world;
  }

  test("asked for all at once, they are those that `run` writes", async () => {
    const cwd = folderWith({ "pond.json": JSON.stringify(SCENE) });
    const flags = "--backend cpu --ticks 4 --out . --formats npy,png,vti,csv".split(" ");
    assert.equal((await sluice(["run", "pond.json", ...flags], { cwd })).status, 0);
    const world = await stepped(4);

    const compare = async (file: string, type: string) => {
      const { headers, bytes } = await get(world, `fields/${file}`);
      assert.deepEqual([headers["content-type"], headers["sluice-tick"]], [type, "4"]);
      assert.ok(bytes.equals(readFileSync(join(cwd, file))), file);
    };
    await Promise.all(
      Object.entries(TYPES).flatMap(([extension, type]) =>
        ["dye", "velocity"].map((field) => compare(`${field}.${extension}`, type)),
      ),
    );

    const table = readFileSync(join(cwd, "probes.csv"), "utf8");
    assert.equal((await get(world, "probes?format=csv")).bytes.toString(), table);
    const headers = { accept: "text/csv" };
    const accepted = await server.get(`/v1/worlds/${world}/probes`, { headers });
    assert.equal(accepted.headers["content-type"], "text/csv");
    assert.equal(accepted.bytes.toString(), table);
  });

  test("a format that a field does not have is refused with those that it has", async () => {
    const world = await server.createWorld();
    assertFailure(await get(world, "fields/dye.vtp"), 400, "invalid_argument", /particles.*vti/);
    for (const file of ["dye.jpg", "dye"])
      assertFailure(
        await get(world, `fields/${file}`),
        400,
        "invalid_argument",
        /png, vti, vtp or csv/,
      );
    assertFailure(await get(world, "fields/.png"), 404, "not_found", /nothing at/);
    for (const extension of Object.keys(TYPES))
      assertFailure(await get(world, `fields/die.${extension}`), 404, "not_found", /"dye"/);
  });

  test("a table of more than a million cells is refused", async () => {
    const world = await server.createWorld({ ...POND, dye_cells: [1500, 750] });
    assertFailure(await get(world, "fields/dye.csv"), 413, "too_large", /1125000 cells.*npy/);
  });

  test("`from` and `to` are ticks, and both are included", async () => {
    const world = await stepped(5);
    const { json } = await get(world, "probes?from=4&to=99");
    const { probes } = (await server.get(`/v1/worlds/${world}`)).json;
    assert.deepEqual([json.epoch, json.tick, json.time], [1, [4, 5], [0.08, 0.1]]);
    assert.equal(json.probes.ink[1], probes.ink);
    assert.deepEqual((await get(world, "probes?to=2")).json.tick, [1, 2]);
    assert.deepEqual((await get(world, "probes?from=6")).json.probes, { ink: [] });
    assertFailure(await get(world, "probes?from=3&to=2"), 400, "invalid_argument", /`from`/);
    assertFailure(await get(world, "probes?from=0.5"), 400, "invalid_argument", /from/);
    assert.equal((await server.get(`/v1/worlds/${world}/probes`, { token: null })).status, 401);
  });

  test("the history follows probes that come and go, and ends with a reset", async () => {
    const world = await stepped(2);
    const [first, second] = (await get(world, "probes")).json.probes.ink;
    await server.command(world, "put", { name: "-late", object: POND.objects.ink });
    await server.command(world, "step");
    const { probes } = (await get(world, "probes")).json;
    assert.deepEqual(probes.ink.slice(0, 2), [first, second]);
    assert.deepEqual(probes["-late"], [null, null, probes.ink[2]]);
    const table = (await get(world, "probes?format=csv")).bytes.toString();
    assert.match(table, /^tick,time,'-late,ink\n1,0.02,,/);

    await server.command(world, "remove", { name: "-late" });
    await server.command(world, "step");
    assert.deepEqual((await get(world, "probes?to=3")).json.probes, { ink: probes.ink });
    await server.command(world, "reset");
    assert.deepEqual((await get(world, "probes")).json.tick, []);
    await server.command(world, "step");
    const again = (await get(world, "probes")).json;
    assert.deepEqual([again.epoch, again.probes], [2, { ink: [first] }]);
  });

  test("a world of many probes keeps its latest ticks only", async () => {
    const probe = { type: "probe", point: [0.75, 0.5], measure: "ink" };
    const probes = Array.from({ length: 2048 }, (_, i) => [`p${i}`, probe]);
    const objects = { tap: TAP, ...Object.fromEntries(probes) };
    const world = await stepped(100, { ...SCENE, objects });
    const before = (await get(world, "probes?from=13")).json.probes.p7;
    await server.command(world, "step", { ticks: 40 });
    const { json } = await get(world, "probes");
    assert.deepEqual([json.tick[0], json.tick.length], [13, 128]);
    assert.ok(new Set(before).size > 1);
    assert.deepEqual(json.probes.p7.slice(0, before.length), before);
  });
});

test("a server stops cleanly while downloads wait for their turn", async (t) => {
  const server = await startServer(t);
  const world = await server.createWorld({ ...POND, cells: [256, 128] });
  const path = `/v1/worlds/${world}/fields/dye.csv`;
  const downloads = Array.from({ length: 40 }, () => server.get(path));
  const settled = Promise.allSettled(downloads);
  assert.equal((await Promise.any(downloads)).status, 200);
  await server.stop();
  await settled;
});
