// The clock that pictures are drawn by, and the echo of a stroke.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Command } from "../../web_client/client/index.ts";
import { Echo } from "../../web_client/views/echo.ts";
import { Playhead } from "../../web_client/views/grid/playhead.ts";

const TICK_RATE = 60;
const PAINT_MS = 1000 / 120;

const frame = (index: number) => ({ epoch: 1, tick: 2 * index, base: 2 * index - 2 });

/** The ticks that 6 s of paints show, when frames come this far apart and up to 20 ms late. */
function play(frameMs: number): number[] {
  const playhead = new Playhead();
  const arrivalMs = (index: number) => index * frameMs + 20 * ((index * 0.618) % 1);
  let next = 1;
  return Array.from({ length: 720 }, (_, paint) => {
    for (; arrivalMs(next) <= paint * PAINT_MS; next++)
      playhead.take(frame(next), TICK_RATE, arrivalMs(next));
    return playhead.at(paint * PAINT_MS).tick;
  });
}

for (const [world, frameMs] of [
  ["on time", 1000 / 30],
  ["at half speed", 1000 / 15],
] as const) {
  test(`a world ${world} is drawn in even steps and without lag, though frames come unevenly`, () => {
    const ticks = play(frameMs);
    const evenStep = (2 * PAINT_MS) / frameMs;
    for (let paint = 500; paint < ticks.length; paint++) {
      const [before = 0, tick = 0] = ticks.slice(paint - 1);
      assert.ok(Math.abs((tick - before) / evenStep - 1) < 0.1, `${before} to ${tick}`);
      const lagMs = (paint - tick / evenStep) * PAINT_MS;
      assert.ok(lagMs < 20, `${lagMs}`);
    }
  });
}

test("without frames it goes a little way on, and then rests on the last", () => {
  const playhead = new Playhead();
  playhead.take(frame(5), TICK_RATE, 1000);
  assert.deepEqual(playhead.at(1200), { tick: 14, share: 2 });
  assert.deepEqual(playhead.at(1400), { tick: 10, share: 0 });
  assert.equal(playhead.isMoving(1400), false);
});

test("a fresh frame, or one after a long rest, is not carried", () => {
  for (const base of [undefined, 10]) {
    const playhead = new Playhead();
    playhead.take({ epoch: 1, tick: 100, base }, TICK_RATE, 1000);
    assert.deepEqual(playhead.at(1010), { tick: 100, share: 0 });
  }
});

const dab = (x: number): Command => ({ op: "dye", at: [x, 0], radius: 0.1, dye: [1, 0, 0] });

test("an echo lasts until the picture of its tick, and a refused one ends at once", () => {
  const echo = new Echo();
  const [applied, refused, unanswered] = [dab(1), dab(2), dab(3)];
  echo.add([applied, { op: "force", at: [0, 0] }, refused, unanswered], 0);
  echo.settle([applied], 8);
  echo.settle([refused]);
  echo.prune(7, false, 10);
  assert.deepEqual(echo.dabs, [applied, unanswered]);
  echo.prune(8, false, 20);
  assert.deepEqual(echo.dabs, [unanswered]);
});

test("an echo ends with its reply when its picture has come first", () => {
  const echo = new Echo();
  const commands = [dab(1)];
  echo.add(commands, 0);
  echo.prune(10, false, 30);
  assert.deepEqual(echo.dabs, commands);
  echo.settle(commands, 8);
  echo.prune(10, false, 40);
  assert.deepEqual(echo.dabs, []);
});

test("an echo that no picture ends runs out, unless the world is paused", () => {
  const echo = new Echo();
  echo.add([dab(1)], 0);
  echo.prune(0, true, 5000);
  assert.equal(echo.dabs.length, 1);
  echo.prune(0, false, 10_000);
  assert.equal(echo.dabs.length, 0);
});
