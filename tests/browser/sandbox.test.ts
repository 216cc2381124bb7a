// The scene that the page opens on keeps its promise: the tap fills the goal, and nothing else does.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { WorldEvent } from "../../web_client/client/index.ts";
import { sluice, temporaryFolder } from "../server/support/program.ts";

const TICKS_TO_GOAL = 90;

/** Opens the tap at each of the ticks, and expects one entry to the goal soon after each. */
async function assertGoals(openings: number[], settings: string[] = []): Promise<void> {
  const commands = join(temporaryFolder(), "commands.jsonl");
  const lines = openings.map((tick) => ({ tick, op: "valve", name: "tap", opening: 1 }));
  writeFileSync(commands, lines.map((line) => JSON.stringify(line)).join("\n"));
  const { status, stdout, stderr } = await sluice([
    ...["run", "sandbox", "--backend", "cpu", "--threads", "1", "--commands", commands],
    ...["--ticks", String(Math.max(...openings) + TICKS_TO_GOAL)],
    ...settings.flatMap((setting) => ["--set", setting]),
  ]);
  assert.equal(status, 0, stderr);

  const events: WorldEvent[] = JSON.parse(stdout).events;
  const causes = events
    .filter(({ trigger, edge }) => trigger === "goal" && edge === "enter")
    .map(({ tick }) => openings.find((at) => at < tick && tick <= at + TICKS_TO_GOAL));
  assert.deepEqual(causes, openings, JSON.stringify(events));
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
