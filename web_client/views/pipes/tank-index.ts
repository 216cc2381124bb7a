// Lists the tanks at each place, so that a pixel's cost does not grow with their number.

import { clamp, type Vec2 } from "../vectors.ts";
import type { Bounds } from "./fixtures.ts";
import { GRAINS } from "./relief.ts";

export const TANKS_PER_TILE = 4;
// How far a tank's frame reaches beyond it, as FRAME in shaders/pipes/tanks.glsl.
const FRAME_GRAINS = 1.3;

/**
 * Cuts a world into tiles, and gives each the places in `tanks` of those that touch it, with -1 for
 * none. Where there are too many, a tank that is in the tile comes before one whose frame is.
 */
export function indexTanks(tanks: Bounds[], size: Vec2, tiles: Vec2): Int16Array {
  const index = new Int16Array(TANKS_PER_TILE * tiles[0] * tiles[1]).fill(-1);
  const enter = (tile: number, tank: number) => {
    const end = TANKS_PER_TILE * (tile + 1);
    let slot = TANKS_PER_TILE * tile;
    while (slot < end && index[slot] !== -1 && index[slot] !== tank) slot++;
    if (slot < end) index[slot] = tank;
  };
  for (const margin of [0, (FRAME_GRAINS * Math.min(...size)) / GRAINS]) {
    tanks.forEach(({ center, reach }, tank) => {
      const edge = (axis: 0 | 1, side: number) => {
        const metres = center[axis] + side * (reach[axis] + margin);
        return clamp(Math.floor((metres / size[axis]) * tiles[axis]), 0, tiles[axis] - 1);
      };
      const [left, right, bottom, top] = [edge(0, -1), edge(0, 1), edge(1, -1), edge(1, 1)];
      for (let row = bottom; row <= top; row++) {
        for (let column = left; column <= right; column++) enter(row * tiles[0] + column, tank);
      }
    });
  }
  return index;
}
