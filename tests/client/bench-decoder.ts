// Times the WebAssembly decoder on a stream.bin; scripts/bench-decoder runs it. Times are the
// process's CPU time, and include copying the picture and the flow out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { decodeMulti } from "@msgpack/msgpack";
import { decoderModule } from "../../web_client/client/decoder-module.ts";
import { Projector } from "../../web_client/client/film/projector.ts";
import type { Frame } from "../../web_client/client/index.ts";

function timed<T>(work: () => T): [outcome: T, ms: number] {
  const before = process.cpuUsage();
  const outcome = work();
  const { user, system } = process.cpuUsage(before);
  return [outcome, (user + system) / 1000];
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

function timeFrame(projector: Projector, { data }: Frame): { headMs: number; bandsMs: number[] } {
  const [{ bands }, readMs] = timed(() => projector.readHead(data));
  const [, flowMs] = timed(() => projector.copyFlow());
  const bandsMs = bands.map(
    (_, first) => timed(() => projector.readBands({ first, end: first + 1 }))[1],
  );
  return { headMs: readMs + flowMs, bandsMs };
}

/** As a crew shares the bands out. Each of its threads reads the head. */
function slowestOf(threads: number, bandsMs: number[]): number {
  const firstBand = (index: number) => Math.floor((index * bandsMs.length) / threads);
  const shares = Array.from({ length: threads }, (_, index) =>
    sum(bandsMs.slice(firstBand(index), firstBand(index + 1))),
  );
  return Math.max(...shares);
}

function describe(times: number[]): string {
  const p99 = Float64Array.from(times).sort()[Math.floor(0.99 * times.length)] ?? 0;
  return `mean ${(sum(times) / times.length).toFixed(2)} ms, p99 ${p99.toFixed(2)} ms`;
}

const [path] = process.argv.slice(2);
assert.ok(path, "name a stream.bin");
const frames = [...decodeMulti(readFileSync(path))] as Frame[];
const projector = await Projector.create(await decoderModule());
// The first pass lets the engine compile.
for (const frame of frames) timeFrame(projector, frame);
const times = frames.map((frame) => timeFrame(projector, frame));

const [rows, columns] = frames[0]?.shape ?? [];
const bands = times[0]?.bandsMs.length;
console.log(`WebAssembly, ${frames.length} frames of ${columns}×${rows}, bands: ${bands}`);
console.log("whole frame:          ", describe(times.map((t) => t.headMs + sum(t.bandsMs))));
console.log("head:                 ", describe(times.map((t) => t.headMs)));
console.log(
  "head and slowest band:",
  describe(times.map((t) => t.headMs + Math.max(...t.bandsMs))),
);
console.log(
  "slowest of 4 threads: ",
  describe(times.map((t) => t.headMs + slowestOf(4, t.bandsMs))),
);
