// A world whose trigger crosses on demand.

import assert from "node:assert/strict";
import type { Server } from "./server.ts";

export function goalScene(trigger: object = {}) {
  const objects = {
    dial: { type: "probe", input: 0 },
    goal: { type: "trigger", probe: "dial", above: 0.5, ...trigger },
  };
  return { kind: "grid", size: [1, 1], cells: [16, 16], objects };
}

/** In a paused world of that scene, makes two events: the goal is entered, and then left. */
export async function scoreGoal(server: Server, world: string): Promise<void> {
  for (const input of [1, 0]) {
    const body = [{ op: "set", name: "dial", values: { input } }, { op: "step" }];
    assert.equal((await server.command(world, "commands", body)).status, 200);
  }
}
