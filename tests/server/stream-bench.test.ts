// What the benchmarks of streams report: sizes and errors, and that they run. Times are not judged.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sluice } from "./support/program.ts";

async function bench(name: string, flags: string[]) {
  const { status, stdout, stderr } = await sluice([
    "bench",
    name,
    "--backend=cpu",
    "--json",
    ...flags,
  ]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout).cases[name];
}

async function measure(name: string) {
  return (await bench(name, ["--particles", "1728", "--ticks", "90"]))[0];
}

const SMALL = ["--cells", "64", "--seconds", "1"];

test("particles and their dye take under 2 bytes, within a tenth of a spacing", async () => {
  const { particles, bytes, plain_bytes, error } = await measure("stream");
  assert.equal(particles, 1728);
  assert.ok(bytes < 2 && bytes < plain_bytes / 3, `${bytes} bytes, and ${plain_bytes} plain`);
  assert.ok(error > 0.05 && error <= 0.1, `${error} spacings`);
});

test("the shell's surface is within a spacing of the true one", async () => {
  const { error, pitch, points, particles } = await measure("shell");
  assert.ok(pitch === 1 && points < particles);
  assert.ok(error > 0 && error <= 1, `${error} spacings`);
});

test("fanout serves every viewer from another process, and runs its baseline", async () => {
  const [few, many] = await bench("fanout", [...SMALL, "--viewers", "20"]);
  assert.deepEqual([few.viewers, many.viewers], [4, 20]);
  assert.ok(many.megabits > 0 && many.p99_ms > 0 && many.encode_ms > 0 && many.bare_us > 0);
});

test("rooms are stirred and stepped, and then watched as well", async () => {
  const [blind, watched] = await bench("rooms", [...SMALL, "--worlds", "3"]);
  for (const row of [blind, watched]) {
    assert.equal(row.worlds, 3);
    assert.ok(row.move_rate > 0 && row.tick_rate > 0 && row.one_by_one_ms > 0);
  }
  assert.equal(blind.megabits, undefined);
  assert.ok(watched.megabits > 0);
});

test("the stadium's audience gets a picture whose error is known", async () => {
  const [players, all] = await bench("stadium", [...SMALL, "--viewers", "12"]);
  assert.deepEqual([players.viewers, all.viewers], [8, 20]);
  assert.ok(all.megabits > 0 && all.psnr > 30 && all.psnr < 70, `${all.psnr} dB`);
});
