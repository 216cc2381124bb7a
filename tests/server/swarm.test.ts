// A swarm through the program's own doors.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { decompress } from "fzstd";
import { assertFailure, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";

const SCHOOL = { kind: "swarm", behavior: "boids", size: [2, 1, 1], count: 200, cells: [16, 8] };

describe("a swarm", () => {
  const server = suiteServer();

  test("`first` gives the individuals of the lowest ids", async () => {
    const world = await server.createWorld(SCHOOL);
    await server.command(world, "step", { ticks: 3 });
    const get = (file: string) => server.get(`/v1/worlds/${world}/fields/${file}`);
    const rows = async (file: string) => (await get(file)).bytes.toString().trim().split("\n");
    const all = await rows("velocity.csv");
    assert.equal(all.length, 201);
    assert.deepEqual(await rows("velocity.csv?first=7"), all.slice(0, 8));
    assert.deepEqual(await rows("velocity.csv?first=999"), all);
    assertFailure(await get("age.npy?first=0"), 400, "invalid_argument", /first/);
    assertFailure(await get("density_map.png?first=7"), 400, "invalid_argument", /for particles/);
  });

  test("a plain frame of each field is its download, to within a step", async () => {
    const fields = ["density_map", "id", "position", "velocity", "age", "phase", "neighbors"];
    for (const behavior of ["particles", "boids"]) {
      const world = await server.createWorld({ ...SCHOOL, behavior, cells: [15, 7] });
      await server.command(world, "step", { ticks: 3 });
      const socket = await Socket.open(server, world);
      await socket.ask({ op: "subscribe", fields });
      for (const field of fields) {
        const frame = await socket.next((message) => message.field === field);
        const { buffer } = decompress(frame.data).slice();
        const elements = frame.dtype === "<i2" ? new Int16Array(buffer) : new Int32Array(buffer);
        const { bytes } = await server.get(`/v1/worlds/${world}/fields/${field}.npy`);
        const truth = bytes.subarray(10 + bytes.readUInt16LE(8));
        assert.equal(4 * elements.length, truth.length, field);
        elements.forEach((element, i) => {
          const error = frame.offset + frame.scale * element - truth.readFloatLE(4 * i);
          assert.ok(Math.abs(error) <= frame.scale, `${field}[${i}] is off by ${error}`);
        });
      }
      socket.ws.close();
    }
  });

  test("a sample reads the density map of its tick", async () => {
    const world = await server.createWorld(SCHOOL);
    for (let round = 0; round < 2; round++) {
      const { json } = await server.command(world, "sample", { at: [[1.0625, 0.5625, 0.5]] });
      const { bytes } = await server.get(`/v1/worlds/${world}/fields/density_map.csv`);
      const [row = ""] = bytes.toString().match(/(?<=^1\.0625,0\.5625,).*/m) ?? [];
      const ink = row.split(",").reduce((sum, channel) => sum + Number(channel), 0);
      assert.ok(ink > 0 && Math.abs(json.values[0] - ink) < 1e-5, `${json.values[0]}, ${ink}`);
      await server.command(world, "step", { ticks: 20 });
    }
  });
});
