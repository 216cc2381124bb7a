// What a pointer does to a swarm, in 2D or 3D. Each tool keeps within the scene's `play` limits.

import {
  type Attractor,
  type Command,
  type Op,
  type Point,
  Stroke,
  type World,
} from "../../client/index.ts";
import { restingPose } from "../../views/shapes.ts";
import { readHabitat } from "../../views/swarm/habitat.ts";
import { clamp, clampInto, distance } from "../../views/vectors.ts";
import type { Layout } from "../layout.ts";
import type { Gesture } from "../pointers.ts";
import type { Bait } from "./swarm-lures.ts";

// Shares of the world's longest side.
const [LURE_RADIUS, GUST_RADIUS, LURE_REACH, SCARE_REACH] = [0.012, 0.045, 0.25, 0.13];
// A lure adds this many times the swarm's speed in a second.
const [LURE_PACE, SCARE_PACE] = [2, -9];
const PRESSED_GAIN = 2.5;
// A stroke's dabs overlap, and nothing holds a swarm back as water does.
const GUST_STRENGTH = 0.15;
// What is steered goes this many times as fast as the swarm, and crosses the world in this time.
const [CHASE_PACE, LONGEST_CROSSING_SECONDS] = [3, 8];
const SHORTEST_CHASE_SECONDS = 0.25;
// Rounding must not carry a value that was cut to a limit back over it.
const WITHIN = 0.999;

/** A press, and where its pointer gets to in the world. */
export interface Press {
  at: Point;
  timeMs: number;
  /** The size of the brush, as a multiple of the tool's own. */
  brush: number;
  follow(event: PointerEvent): Point;
}

/** It makes the pointer an attractor with `bait`, or else a press begins the gesture of `use`. */
export interface SwarmTool {
  label: string;
  hint: string;
  op: Op;
  takesBrush?: boolean;
  bait?(world: World, at: Point, isPressed: boolean): Bait;
  use?(world: World, press: Press, layout: Layout): Gesture | undefined;
}

function ownAttractors({ objects }: World): [string, Attractor][] {
  return [...objects].flatMap(([name, object]): [string, Attractor][] =>
    object.type === "attractor" && !object.transient ? [[name, object]] : [],
  );
}

function steerable(world: World): [string, Attractor][] {
  const writable = world.settings.play?.writable ?? [];
  return ownAttractors(world).filter(([name, { motion }]) => writable.includes(name) && !motion);
}

/** Particles are born by strength, so among them a pointer is like the scene's own attractor. */
function pullOf(world: World, repels: boolean): Pick<Attractor, "strength" | "swirl" | "reach"> {
  const { species, speed, size, life } = readHabitat(world);
  const side = Math.max(...size);
  const pace = species === "spark" ? Math.max(speed, side / (2 * life)) : speed;
  if (repels) return { strength: SCARE_PACE * pace, reach: SCARE_REACH * side };
  if (species !== "spark") return { strength: LURE_PACE * pace, reach: LURE_REACH * side };
  const model = ownAttractors(world).find(([, { strength = 1 }]) => strength > 0)?.[1];
  return model ?? { strength: LURE_PACE * pace };
}

function baitOf(repels: boolean): SwarmTool["bait"] {
  return (world, at, isPressed) => {
    const { strength = 1, swirl = 0, reach } = pullOf(world, repels);
    const { max_radius, max_speed } = world.limits;
    const scaled = (pull: number) =>
      clamp((isPressed ? PRESSED_GAIN : 1) * pull, -max_speed, max_speed);
    const radius = Math.min(LURE_RADIUS * Math.max(...world.settings.size), WITHIN * max_radius);
    return { at, radius, strength: scaled(strength), swirl: scaled(swirl), reach };
  };
}

const blow: SwarmTool["use"] = (world, press) => {
  const radius = press.brush * GUST_RADIUS * Math.max(...world.settings.size);
  const stroke = new Stroke(world, () => undefined, press, { radius, strength: GUST_STRENGTH });
  return {
    move: (event) => stroke.move({ at: press.follow(event), timeMs: event.timeStamp }),
    end: () => stroke.flush(),
  };
};

/** The nearest of those that may be steered makes for the pointer, at its own pace. */
const steer: SwarmTool["use"] = (world, press, layout) => {
  const away = (at: Point, [name, shape]: [string, Attractor]) =>
    distance(at, layout.placementOf(name, shape).position);
  const [nearest] = steerable(world).sort((a, b) => away(press.at, a) - away(press.at, b));
  if (!nearest) return undefined;
  const [name] = nearest;
  const { size } = world.settings;
  const least = Math.max(...size) / LONGEST_CROSSING_SECONDS;
  const pace = Math.max(CHASE_PACE * readHabitat(world).speed, least);
  let [to, sent]: [Point, Point?] = [press.at];

  // The server judges a glide by its way from the last destination, whoever gave that.
  const chase = (): Command[] => {
    const shape = world.objects.get(name);
    if (to === sent || shape?.type !== "attractor") return [];
    const leap = Math.max(
      distance(to, sent ?? to),
      distance(to, restingPose(shape, size).position),
    );
    const allowed = leap / (WITHIN * world.limits.max_speed);
    const seconds = Math.max(away(to, [name, shape]) / pace, allowed, SHORTEST_CHASE_SECONDS);
    sent = to;
    return [{ op: "move", name, to, seconds: Number.isFinite(seconds) ? seconds : 0 }];
  };
  return {
    begin: chase,
    move(event) {
      to = clampInto(press.follow(event), size);
      return [];
    },
    hold: chase,
    end: chase,
  };
};

const STEER: SwarmTool = {
  label: "Steer",
  hint: "Press or drag to steer it",
  op: "move",
  use: steer,
};
const BLOW: SwarmTool = {
  label: "Blow",
  hint: "Drag to blow them about",
  op: "force",
  takesBrush: true,
  use: blow,
};
const LURES: SwarmTool[] = [
  {
    label: "Attract",
    hint: "Point to draw them, and press to pull",
    op: "put",
    bait: baitOf(false),
  },
  { label: "Repel", hint: "Point to scatter them", op: "put", bait: baitOf(true) },
];

/** A lure needs no press, so even an admin has none where the scene denies it to players. */
export function swarmTools(world: World): SwarmTool[] {
  const { types, ops, max_objects } = world.settings.play ?? {};
  const mayEdit = (op: Op) => world.may(op) && (ops?.includes(op) ?? true);
  const mayLure =
    (types?.includes("attractor") ?? true) &&
    max_objects !== 0 &&
    (["put", "move", "remove"] as const).every(mayEdit);
  return [...(steerable(world).length > 0 ? [STEER] : []), ...(mayLure ? LURES : []), BLOW];
}
