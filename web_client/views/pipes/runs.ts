// Finds the pipe near a point, and plans a new run of pipe that joins it neatly.

import type { Line, Point, World } from "../../client/index.ts";
import { clamp, clampInto, toVec2, type Vec2 } from "../vectors.ts";

// Of the world's shorter side, where there is no pipe to match.
const DEFAULT_WIDTH = 0.04;
const EIGHTH_TURN = Math.PI / 4;
const SNAP_RADIANS = 0.15;

export interface Nearest {
  name: string;
  width: number;
  /** On its middle line. */
  at: Vec2;
  distance: number;
}

function project([x, y]: Vec2, from: Point, to: Point): Vec2 {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = clamp(along, 0, 1);
  return [from[0] + share * dx, from[1] + share * dy];
}

/** The pipes that are lines and lie where they are drawn, from the nearest on. */
export function pipesNear(world: World, point: Vec2): Nearest[] {
  const found: Nearest[] = [];
  for (const [name, pipe] of world.objects) {
    if (pipe.type !== "pipe" || !pipe.line || pipe.position || pipe.rotation) continue;
    const { points, width = 0 } = pipe.line;
    points.forEach((from, i) => {
      const at = project(point, from, points[i + 1] ?? from);
      found.push({ name, width, at, distance: Math.hypot(at[0] - point[0], at[1] - point[1]) });
    });
  }
  return found.sort((a, b) => a.distance - b.distance);
}

function straighten([x0, y0]: Vec2, [x1, y1]: Vec2): Vec2 {
  const heading = Math.atan2(y1 - y0, x1 - x0);
  const neat = EIGHTH_TURN * Math.round(heading / EIGHTH_TURN);
  if (Math.abs(heading - neat) > SNAP_RADIANS) return [x1, y1];
  const length = Math.hypot(x1 - x0, y1 - y0);
  return [x0 + length * Math.cos(neat), y0 + length * Math.sin(neat)];
}

/** As wide as the pipe nearest its start. There is none if it would be shorter than that. */
export function planRun(world: World, from: Vec2, to: Vec2): Line | undefined {
  const size = toVec2(world.settings.size);
  const width = pipesNear(world, from)[0]?.width || DEFAULT_WIDTH * Math.min(...size);
  const join = (point: Vec2) => {
    const [nearest] = pipesNear(world, point);
    return clampInto(nearest && nearest.distance < width ? nearest.at : point, size);
  };
  const start = join(from);
  const end = join(straighten(start, to));
  const isLongEnough = Math.hypot(end[0] - start[0], end[1] - start[1]) >= width;
  return isLongEnough ? { points: [start, end], width } : undefined;
}
