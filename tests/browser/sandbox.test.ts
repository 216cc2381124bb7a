// The scene that the page opens on keeps its promise: the tap fills the goal, and nothing else does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScene } from "./scenes.ts";

const TICKS_TO_GOAL = 90;

/** Opens the tap at each of the ticks, and expects one entry to the goal soon after each. */
async function assertGoals(openings: number[], settings: string[] = []): Promise<void> {
  const { entries } = await runScene("sandbox", {
    ticks: Math.max(...openings) + TICKS_TO_GOAL,
    commands: openings.map((tick) => ({ tick, op: "valve", name: "tap", opening: 1 })),
    settings,
  });
  const causes = entries.map(({ tick }) =>
    openings.find((at) => at < tick && tick <= at + TICKS_TO_GOAL),
  );
  assert.deepEqual(causes, openings, JSON.stringify(entries));
}

test("the sandbox's tap reaches the goal each time, in still fluid and in stirred", async () => {
  await assertGoals([1, 480, 720]);
});

test("the sandbox's tap reaches the goal at the sizes for a GPU", async () => {
  const scene = readFileSync("scenes/sandbox.yaml", "utf8");
  const sizes = scene.match(/^on_gpu: \{cells: (\[.*\]), dye_cells: (\[.*\])\}$/m);
  assert.ok(sizes, "the scene has no on_gpu line");
  await assertGoals([1], [`cells=${sizes[1]}`, `dye_cells=${sizes[2]}`]);
});
