import type { GridScene, Hello } from "../../web_client/client/index.ts";

/** What a player is told on joining a 2 m by 1 m world. */
export function hello(scene: Partial<GridScene> = {}, rest: Partial<Hello> = {}): Hello {
  return {
    type: "hello",
    protocol: 1,
    world: "pond",
    role: "play",
    player: "first",
    connection: 1,
    ops: ["force", "dye", "valve", "cursor", "sample", "subscribe"],
    epoch: 1,
    tick: 0,
    seq: 0,
    paused: false,
    backend: "cpu",
    owners: {},
    scene: { kind: "grid", size: [2, 1], cells: [64, 32], ...scene },
    ...rest,
  };
}
