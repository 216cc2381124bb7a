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

  test("a fault in a mesh has the scene's place and the mesh's line", async () => {
    const scene = JSON.stringify(tank("wedge.obj"));
    const cwd = folderWith({ "tank.json": scene, "wedge.obj": `${WEDGE}f 1 2 9\n` });
    const { status, stderr } = await sluice(["check", "tank.json"], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /tank.json:1:\d+: objects.wedge.mesh: line 9 of the OBJ: .* vertex 9/);
  });
});
