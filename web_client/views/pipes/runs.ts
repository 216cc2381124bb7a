// Turns a drag into a run of pipe, with neat bends and with ends that join the network.

import type { Command, Line, Point, SceneObject, World } from "../../client/index.ts";
import { placedCorners, type Shape } from "../shapes.ts";
import { clamp, clampInto, toVec2, type Vec2 } from "../vectors.ts";

// Of the world's shorter side, where there is no pipe to match.
const DEFAULT_WIDTH = 0.04;
const EIGHTH_TURN = Math.PI / 4;
const SNAP_RADIANS = 0.15;
// A drag that strays this many widths from a straight way has a bend.
const BEND_WIDTHS = 1.5;

/** A place where a new pipe can join an object. */
interface Joint {
  at: Vec2;
  distance: number;
  /** Only a pipe that is a line has one. */
  width?: number;
}

const between = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function project([x, y]: Vec2, from: Vec2, to: Vec2): Vec2 {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = clamp(along, 0, 1);
  return [from[0] + share * dx, from[1] + share * dy];
}

function holdsLiquid(object: SceneObject): object is SceneObject & Shape {
  return ["pipe", "inlet", "outlet", "tank"].includes(object.type);
}

/** On the middle of each line, the centre of each circle and the edge of the rest, nearest first. */
function jointsNear(world: World, point: Vec2): Joint[] {
  const joints: Joint[] = [];
  for (const object of world.objects.values()) {
    if (!holdsLiquid(object) || object.image) continue;
    const corners = placedCorners(object, world.settings.size);
    const width = object.type === "pipe" ? object.line?.width : undefined;
    corners.forEach((from, i) => {
      const at = project(
        point,
        from,
        corners[i + 1] ?? (object.line ? from : (corners[0] as Vec2)),
      );
      joints.push({ at, distance: between(at, point), width });
    });
  }
  return joints.sort((a, b) => a.distance - b.distance);
}

/** The points after the first that a way needs to stay near a path (Douglas and Peucker, 1973). */
function findBends(path: Vec2[], tolerance: number): Vec2[] {
  const [from, to] = [path[0], path.at(-1)] as [Vec2, Vec2];
  const strays = path.map((point) => between(point, project(point, from, to)));
  const farthest = strays.reduce((most, each) => Math.max(most, each));
  if (farthest <= tolerance) return [to];
  const bend = strays.indexOf(farthest);
  return [path.slice(0, bend + 1), path.slice(bend)].flatMap((part) => findBends(part, tolerance));
}

function straighten([x0, y0]: Vec2, [x1, y1]: Vec2): Vec2 {
  const heading = Math.atan2(y1 - y0, x1 - x0);
  const neat = EIGHTH_TURN * Math.round(heading / EIGHTH_TURN);
  if (Math.abs(heading - neat) > SNAP_RADIANS) return [x1, y1];
  const length = Math.hypot(x1 - x0, y1 - y0);
  return [x0 + length * Math.cos(neat), y0 + length * Math.sin(neat)];
}

/** The player's own line that ends near a point, with its points in the order that ends there. */
function findLooseEnd(world: World, point: Vec2, reach: number) {
  for (const [name, pipe] of world.objects) {
    if (pipe.type !== "pipe" || world.owners.get(name) !== world.player) continue;
    if (!pipe.line || pipe.position || pipe.rotation) continue;
    const forward = pipe.line.points.map(toVec2);
    const points = [forward, [...forward].reverse()].find(
      (way) => between(way.at(-1) as Vec2, point) < reach,
    );
    if (points) return { name, pipe, points };
  }
  return undefined;
}

/** `play.max_radius` judges a line as the square of its area. */
function isWithinLimit(world: World, { points, width = 0 }: Line): boolean {
  const length = points.reduce((sum, each, i) => sum + between(each, points[i - 1] ?? each), 0);
  return (
    world.role === "admin" || Math.sqrt(width * (length + width)) / 2 <= world.limits.max_radius
  );
}

/** A run of pipe that is being laid. It is as wide as the pipe nearest its start. */
export class Run {
  readonly #path: Vec2[];
  readonly #width: number;
  readonly #reach: number;
  readonly #continued: ReturnType<typeof findLooseEnd>;

  /** An end snaps to what is within its width, or within `slack` metres if that is more. */
  constructor(
    private readonly world: World,
    start: Vec2,
    slack = 0,
  ) {
    const matched = jointsNear(world, start).find(({ width }) => width)?.width;
    this.#width = matched ?? DEFAULT_WIDTH * Math.min(...toVec2(world.settings.size));
    this.#reach = Math.max(this.#width, slack);
    this.#continued = findLooseEnd(world, start, this.#reach);
    this.#path = [this.#continued?.points.at(-1) ?? this.#join(start)];
  }

  /** There is none while it is shorter than it is wide. */
  get line(): Line | undefined {
    const size = toVec2(this.world.settings.size);
    const points = this.#path.slice(0, 1);
    const bends = findBends(this.#path, BEND_WIDTHS * this.#reach);
    for (const bend of bends) {
      const from = points.at(-1) as Vec2;
      const neat = straighten(from, bend);
      const to = bend === bends.at(-1) ? this.#join(bend, neat) : clampInto(neat, size);
      if (between(from, to) >= this.#width) points.push(to);
    }
    return points.length > 1 ? { points, width: this.#width } : undefined;
  }

  extend(to: Vec2): void {
    this.#path.push(to);
  }

  /** A run from the end of the player's own pipe lengthens that, and so is no further object. */
  finish(newName: string): Command[] {
    const { line } = this;
    if (!line) return [];
    if (this.#continued) {
      const { name, pipe, points } = this.#continued;
      const whole = { ...pipe.line, points: [...points, ...line.points.slice(1)] };
      if (isWithinLimit(this.world, whole))
        return [{ op: "put", name, object: { ...pipe, line: whole } }];
    }
    return [{ op: "put", name: newName, object: { type: "pipe", line } }];
  }

  /** What was aimed at is joined, though the straightened end would miss it. */
  #join(aim: Vec2, neat = aim): Vec2 {
    const snap = (point: Vec2) => {
      const [nearest] = jointsNear(this.world, point);
      return nearest && nearest.distance < this.#reach ? nearest.at : undefined;
    };
    return clampInto(snap(neat) ?? snap(aim) ?? neat, toVec2(this.world.settings.size));
  }
}
