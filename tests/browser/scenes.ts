// Runs a built-in scene without a server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command, WorldEvent } from "../../web_client/client/index.ts";
import { folderWith, sluice } from "../server/support/program.ts";

export interface RunOptions {
  ticks: number;
  /** Each is a `KEY=VALUE` for `--set`. */
  settings?: string[];
  commands?: (Command & { tick: number })[];
}

export interface Run {
  /** The events of entering a trigger. */
  entries: WorldEvent[];
  /** A probe's value after each tick. */
  readings(probe: string): number[];
}

export async function runScene(scene: string, options: RunOptions): Promise<Run> {
  const { ticks, settings = [], commands = [] } = options;
  const cwd = folderWith({ "in.jsonl": commands.map((line) => JSON.stringify(line)).join("\n") });
  const { status, stdout, stderr } = await sluice(
    [
      ...["run", scene, "--backend", "cpu", "--threads", "1", "--ticks", String(ticks)],
      ...["--commands", "in.jsonl", "--out", "out", "--formats", "npy"],
      ...settings.flatMap((setting) => ["--set", setting]),
    ],
    { cwd },
  );
  assert.equal(status, 0, stderr);
  const events: WorldEvent[] = JSON.parse(stdout).events;
  assert.deepEqual(
    events.filter(({ edge }) => !edge),
    [],
    "a trigger's command failed",
  );
  const table = readFileSync(join(cwd, "out", "probes.csv"), "utf8");
  const [names = [], ...rows] = table
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return {
    entries: events.filter(({ edge }) => edge === "enter"),
    readings(probe) {
      assert.ok(names.includes(probe), `there is no probe ${probe}`);
      return rows.map((row) => Number(row[names.indexOf(probe)]));
    },
  };
}
