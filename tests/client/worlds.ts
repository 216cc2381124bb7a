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

/** Its dye is four bands, and two draughts carry it both ways across their borders. */
export const BANDED = {
  kind: "grid",
  size: [2, 3],
  cells: [32, 48],
  dye_cells: [640, 960],
  objects: {
    ink: {
      type: "fill",
      line: {
        points: [
          [0.2, 0.3],
          [1.8, 1.2],
          [0.2, 1.9],
          [1.8, 2.7],
        ],
        width: 0.3,
      },
      dye: [3, 0.5, 0],
    },
    up: { type: "emitter", box: { min: [0.3, 0.5], max: [0.5, 2.5] }, velocity: [0, 4] },
    down: { type: "emitter", box: { min: [1.5, 0.5], max: [1.7, 2.5] }, velocity: [0, -4] },
  },
};
