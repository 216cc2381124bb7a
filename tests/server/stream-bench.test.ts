// What the benchmarks of streams report: sizes and errors, and that they run. Times are not judged.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sluice } from "./support/program.ts";

async function measure(name: string) {
  const size = ["--particles", "1728", "--ticks", "90"];
  const { status, stdout, stderr } = await sluice([
    "bench",
    name,
    "--backend=cpu",
    "--json",
    ...size,
  ]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout).cases[name][0];
}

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
  const size = ["--cells", "64", "--viewers", "20", "--seconds", "1"];
  const { status, stdout, stderr } = await sluice([
    "bench",
    "fanout",
    "--backend=cpu",
    "--json",
    ...size,
  ]);
  assert.equal(status, 0, stderr);
  const [few, many] = JSON.parse(stdout).cases.fanout;
  assert.deepEqual([few.viewers, many.viewers], [4, 20]);
  assert.ok(many.megabits > 0 && many.p99_ms > 0 && many.encode_ms > 0 && many.bare_us > 0);
});
