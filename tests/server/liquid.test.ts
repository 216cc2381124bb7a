// A liquid world through the program's own doors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { folderWith, sluice } from "./support/program.ts";
import { assertFailure, suiteServer } from "./support/server.ts";

const WEDGE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

function tank(mesh: string) {
  return {
    kind: "liquid",
    size: [1, 1, 0.6],
    spacing: 0.1,
    objects: {
      water: { type: "fill", box: { min: [0, 0, 0], max: [1, 0.3, 0.6] } },
      wedge: { type: "body", density: 400, mesh, scale: 0.4, position: [0.5, 0.6, 0.3] },
    },
  };
}

const BASIN = `
kind: liquid
size: [2, 1]
spacing: 0.05
objects:
  water: {type: fill, box: {min: [0, 0], max: [2, 0.3]}}
  ball: {type: body, density: 500, circle: {center: [1.3, 0.4], radius: 0.1}}
  tap: {type: emitter, box: {min: [1.7, 0.5], max: [1.9, 0.55]}, opening: 0}
  count: {type: probe, measure: count, box: {min: [0, 0], max: [2, 1]}}
  lifted: {type: probe, measure: count, box: {min: [0, 0.5], max: [1, 1]}}
  full: {type: trigger, probe: count, above: 300, then: [{op: valve, name: tap, opening: 0}]}
`;

describe("a liquid", () => {
  const server = suiteServer();

  test("served, it gives the files that `run` writes", async () => {
    const cwd = folderWith({ "tank.json": JSON.stringify(tank("wedge.obj")), "wedge.obj": WEDGE });
    const flags = "--backend cpu --ticks 3 --out . --fields pressure --formats npy,png,vtp,csv";
    const run = await sluice(["run", "tank.json", ...flags.split(" ")], { cwd });
    assert.equal(run.status, 0, run.stderr);

    const world = await server.createWorld(tank(`data:model/obj;base64,${btoa(WEDGE)}`));
    await server.command(world, "step", { ticks: 3 });
    const get = (rest: string) => server.get(`/v1/worlds/${world}${rest}`);
    assert.equal((await get("")).json.hash, JSON.parse(run.stdout).hash);
    for (const file of ["npy", "png", "vtp", "csv"].map((format) => `pressure.${format}`))
      assert.ok((await get(`/fields/${file}`)).bytes.equals(readFileSync(join(cwd, file))), file);
    assertFailure(await get("/fields/dye.vti"), 400, "invalid_argument", /on particles is vtp/);
  });

  test("a player fills it until a trigger shuts the tap, and lifts water and a body", async () => {
    const world = await server.createWorld(BASIN);
    const player = server.token("play");
    async function play(op: string, args: object, ticks: number) {
      const answer = await server.command(world, op, args, player);
      assert.equal(answer.status, 200, answer.bytes.toString());
      await server.command(world, "step", { ticks });
      return (await server.get(`/v1/worlds/${world}`)).json;
    }

    const full = await play("valve", { name: "tap", opening: 1 }, 300);
    assert.deepEqual([full.triggers.full, full.scene.objects.tap.opening], [true, 0]);
    assert.ok(full.probes.count > 300 && full.probes.count < 330, `${full.probes.count}`);
    const at = [
      [0.2, 0.15],
      [0.2, 0.9],
    ];
    const { json } = await server.command(world, "sample", { at, measure: "density" }, player);
    assert.ok(Math.abs(json.values[0] - 1000) < 30 && json.values[1] === null);
    assert.equal(full.probes.lifted, 0);

    const pulled = await play(
      "force",
      { at: [0.5, 0.6], radius: 0.25, pull: 10, seconds: 0.3 },
      18,
    );
    assert.ok(pulled.probes.lifted > 0);
    const dragged = await play("move", { name: "ball", to: [1.2, 0.8], seconds: 0.2 }, 60);
    const [x, y] = dragged.bodies.ball.position;
    assert.ok(Math.hypot(x - 1.2, y - 0.8) < 0.02);
    assert.equal(dragged.probes.count, full.probes.count);
  });

  test("a fault in a mesh has the scene's place and the mesh's line", async () => {
    const scene = JSON.stringify(tank("wedge.obj"));
    const cwd = folderWith({ "tank.json": scene, "wedge.obj": `${WEDGE}f 1 2 9\n` });
    const { status, stderr } = await sluice(["check", "tank.json"], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /tank.json:1:\d+: objects.wedge.mesh: line 9 of the OBJ: .* vertex 9/);
  });
});
