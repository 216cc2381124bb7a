// What a pointer does to a liquid, in 2D or 3D. Each gesture keeps within the scene's `play` limits.

import {
  type Color,
  type Command,
  type Paint,
  type Point,
  type Sample,
  Stroke,
  type World,
} from "../../client/index.ts";
import { readTank } from "../../views/liquid/tank.ts";
import { clampInto } from "../../views/vectors.ts";
import { type Gesture, strokeGesture } from "../pointers.ts";

// A radius is a share of the tank's diagonal, or so many spacings if that is more.
const RADII = {
  stir: { share: 0.04, spacings: 2.5 },
  lift: { share: 0.07, spacings: 4 },
  dye: { share: 0.025, spacings: 2 },
  pour: { share: 0.014, spacings: 1.6 },
};
// A stroke's dabs overlap. At this strength the water takes about the pointer's speed.
const STIR_STRENGTH = 0.55;
// In m/s², which is several times gravity, since the pull fades towards the edge of its dab.
const LIFT_PULL = 55;
const DYE_PER_SECOND = 3;
// A stream starts at the speed of a fall through so many of its radii.
const POUR_FALL_RADII = 1.5;
const DRAG_SECONDS = 0.1;

/** Where a press has taken hold. */
export interface Grip extends Sample {
  /** Where the pointer has got to. It may be outside the tank. */
  follow(event: PointerEvent): Point;
  /** The size of the brush, as a multiple of the tool's own. */
  brush?: number;
  body?: { name: string; center: Point };
}

function radiusFor(tool: keyof typeof RADII, world: World, { brush = 1 }: Grip): number {
  const { size, spacing } = readTank(world);
  const { share, spacings } = RADII[tool];
  return Math.min(
    Math.max(brush * Math.max(share * Math.hypot(...size), spacings * spacing), spacing),
    world.limits.max_radius,
  );
}

function limitDye(dye: Color, strength: number, world: World): Color {
  const allowed = Math.min(strength, world.limits.max_dye / Math.max(...dye));
  return dye.map((channel) => allowed * channel) as Color;
}

/** A gesture that acts wherever the pointer is, for as long as it is held. */
function holding(
  world: World,
  grip: Grip,
  act: (at: Point, seconds: number) => Command[],
): Gesture {
  let { at } = grip;
  return {
    move(event) {
      at = clampInto(grip.follow(event), world.settings.size);
      return [];
    },
    hold: (seconds) => act(at, seconds),
  };
}

export function stir(world: World, grip: Grip): Gesture {
  const brush = { radius: radiusFor("stir", world, grip), strength: STIR_STRENGTH };
  return strokeGesture(new Stroke(world, () => undefined, grip, brush), grip.follow);
}

export function lift(world: World, grip: Grip): Gesture {
  const radius = radiusFor("lift", world, grip);
  return holding(world, grip, (at, seconds) => {
    const pull = Math.min(LIFT_PULL * seconds, world.limits.max_speed);
    return [{ op: "force", at, radius, pull, seconds }];
  });
}

/** Leaves a line as it moves, and more where it stays. */
export function dye(world: World, grip: Grip, paint: Paint): Gesture {
  const radius = radiusFor("dye", world, grip);
  const stroke = strokeGesture(
    new Stroke(world, paint, grip, { radius, strength: 0 }),
    grip.follow,
  );
  const soak = holding(world, grip, (at, seconds) => {
    const colour = paint(0);
    if (!colour) return [];
    return [{ op: "dye", at, radius, dye: limitDye(colour, DYE_PER_SECOND * seconds, world) }];
  });
  return { ...soak, ...stroke, move: (event) => [...soak.move(event), ...stroke.move(event)] };
}

/** Pours another ball whenever the last has fallen clear. */
export function pour(world: World, grip: Grip, paint: Paint): Gesture {
  const radius = radiusFor("pour", world, grip);
  const speed = Math.min(Math.sqrt(2 * 9.81 * POUR_FALL_RADII * radius), world.limits.max_speed);
  const velocity = grip.at.map((_, axis) => (axis === 1 ? -speed : 0)) as Point;
  let [waitSeconds, radii] = [0, 0];
  const pourAt = (at: Point): Command[] => {
    const colour = paint(radii++);
    waitSeconds = Math.min(radius / speed, 0.2);
    return [{ op: "pour", at, radius, velocity, dye: colour && limitDye(colour, 1, world) }];
  };
  const stream = holding(world, grip, (at, seconds) => {
    waitSeconds -= seconds;
    return waitSeconds > 0 ? [] : pourAt(at);
  });
  return { ...stream, begin: () => pourAt(grip.at) };
}

/** The spring lets go by itself, so it is renewed while the body is held. */
export function dragBody(world: World, grip: Grip, body: NonNullable<Grip["body"]>): Gesture {
  const { name, center } = body;
  let to = center;
  const draw = (): Command[] => [{ op: "move", name, to, seconds: DRAG_SECONDS }];
  return {
    move(event) {
      const at = grip.follow(event);
      const moved = center.map((start, axis) => start + (at[axis] ?? 0) - (grip.at[axis] ?? 0));
      to = clampInto(moved as Point, world.settings.size);
      return [];
    },
    hold: draw,
    end: draw,
  };
}
