import type { Color, Command, Point } from "./generated.ts";
import type { World } from "./world.ts";

// Of the world's shorter side.
const BRUSH_RADIUS = 0.03;
// Samples closer in time than this are joined: their speeds are noisy, and a tick is no shorter.
const SHORTEST_PIECE_MS = 12;
// Rounding must not carry a value that was cut to a limit back over it.
const WITHIN = 0.999;

export interface Sample {
  at: Point;
  timeMs: number;
}

/** The colour after so many brush radii of the way, or undefined to stir without dye. */
export type Paint = (radii: number) => Color | undefined;

export interface Brush {
  /** In metres. It is cut to the scene's limit. */
  radius?: number;
  /** Multiplies the radius, or the default one. */
  scale?: number;
  /** The share of the pointer's speed that each dab adds. With 0 it only dyes. */
  strength?: number;
}

/**
 * Turns the path of one pointer into commands that the world allows. Each piece is a line of dabs
 * at the pointer's speed, so a path adds the same dye and momentum however often it is sampled.
 */
export class Stroke {
  readonly #world: World;
  readonly #paint: Paint;
  readonly #brush: Brush;
  #sent: Sample;
  #latest: Sample;
  #radii = 0;

  constructor(world: World, paint: Paint, start: Sample, brush: Brush = {}) {
    this.#brush = brush;
    this.#world = world;
    this.#paint = paint;
    this.#sent = this.#latest = this.#inside(start);
  }

  /** The drop of dye that a touch leaves before it moves. */
  begin(): Command[] {
    return this.#dye({ at: this.#sent.at, radius: this.#radius }, 0);
  }

  move(sample: Sample): Command[] {
    this.#latest = this.#inside(sample);
    return sample.timeMs - this.#sent.timeMs < SHORTEST_PIECE_MS ? [] : this.flush();
  }

  /** The commands for the part of the path that `move` has held back. */
  flush(): Command[] {
    const { at, timeMs } = this.#sent;
    const to = this.#latest.at;
    const seconds = Math.max(this.#latest.timeMs - timeMs, 1) / 1000;
    this.#sent = this.#latest;

    const line = { at, to, radius: this.#radius };
    const way = to.map((end, axis) => end - (at[axis] ?? 0));
    const radii = Math.hypot(...way) / line.radius;
    if (radii === 0) return [];
    const commands = this.#dye(line, this.#radii + radii / 2);
    this.#radii += radii;

    const { strength = 1 } = this.#brush;
    if (strength !== 0 && this.#world.may("force")) {
      const velocity = way.map((metres) => (strength * metres) / seconds);
      const cut = share(this.#world.limits.max_speed, Math.hypot(...velocity));
      commands.push({ op: "force", ...line, velocity: velocity.map((v) => cut * v) as Point });
    }
    return commands;
  }

  get #radius(): number {
    const { settings, limits } = this.#world;
    const { radius = BRUSH_RADIUS * Math.min(...settings.size), scale = 1 } = this.#brush;
    return Math.min(scale * radius, WITHIN * limits.max_radius);
  }

  #dye(place: { at: Point; to?: Point; radius: number }, radii: number): Command[] {
    const color = this.#paint(radii);
    if (!color || !this.#world.may("dye")) return [];
    const cut = share(this.#world.limits.max_dye, Math.max(...color));
    return [{ op: "dye", ...place, dye: color.map((channel) => cut * channel) as Color }];
  }

  #inside({ at, timeMs }: Sample): Sample {
    const { size } = this.#world.settings;
    const clamp = (extent: number, axis: number) => Math.min(Math.max(at[axis] ?? 0, 0), extent);
    return { at: size.map(clamp) as Point, timeMs };
  }
}

/** The share of an amount that a limit leaves. */
function share(limit: number, amount: number): number {
  return amount <= limit ? 1 : (WITHIN * limit) / amount;
}
