import type { Picture } from "../../client/index.ts";
import { clamp } from "../vectors.ts";
import type { Habitat } from "./habitat.ts";

// A heading and a bank follow the course with this lag, which hides the jostling of neighbours.
const [TURN_SECONDS, BANK_SECONDS] = [0.07, 0.2];
// In radians: for each radian a second of turning, and at most.
const [BANK_PER_TURN, STEEPEST_BANK] = [0.3, 0.9];
// After a longer wait, what went before says nothing of the way here.
const LONGEST_GAP_SECONDS = 0.5;
// A cycle that seems to have gone back by less than this was only rounded.
const PHASE_ROUNDING = 0.1;

/** All the individuals at one tick, in the order of their ids. Each has four numbers in each. */
export interface Stance {
  /** The position, and the phase. */
  places: Float32Array;
  /** A particle's velocity; or a boid's heading, and how far it banks. */
  ways: Float32Array;
}

/** Individuals between two ticks. Any straight mix of `from` and `to` is fit to draw. */
export interface Crowd {
  epoch: number;
  tick: number;
  count: number;
  from: Stance;
  to: Stance;
}

type Setting = Pick<Habitat, "species" | "isFlat" | "tickRate" | "life">;

/** A stream has the lowest ids, so each id is a place in the arrays. */
function sortById({ count, dimensions, positions, values }: Picture): Stance {
  const [places, ways] = [new Float32Array(4 * count), new Float32Array(4 * count)];
  for (let i = 0; i < count; i++) {
    const at = 4 * Math.round(values.id?.[i] ?? i);
    for (let axis = 0; axis < dimensions; axis++) {
      places[at + axis] = positions[dimensions * i + axis] as number;
      ways[at + axis] = values.velocity?.[dimensions * i + axis] ?? 0;
    }
    places[at + 3] = values.phase?.[i] ?? 0;
  }
  return { places, ways };
}

/** Makes a way a unit vector. One that has no length points along x. */
function normalizeAt(ways: Float32Array, at: number): void {
  const [x, y, z] = [ways[at] as number, ways[at + 1] as number, ways[at + 2] as number];
  const length = Math.sqrt(x * x + y * y + z * z);
  ways[at] = length > 0 ? x / length : 1;
  ways[at + 1] = length > 0 ? y / length : 0;
  ways[at + 2] = length > 0 ? z / length : 0;
}

/** Eases the headings in `to` from those in `from`, and banks each boid into its turn. */
function turn(from: Float32Array, to: Float32Array, end: number, seconds: number, isFlat: boolean) {
  const turning = 1 - Math.exp(-seconds / TURN_SECONDS);
  const banking = 1 - Math.exp(-seconds / BANK_SECONDS);
  // The axes of the level plane. A turn from the first towards the second is to the left.
  const [a, b] = isFlat ? [0, 1] : [2, 0];
  for (let at = 0; at < end; at += 4) {
    for (let i = at; i < at + 3; i++)
      to[i] = (1 - turning) * (from[i] as number) + turning * (to[i] as number);
    normalizeAt(to, at);
    const leftwards =
      (from[at + a] as number) * (to[at + b] as number) -
      (from[at + b] as number) * (to[at + a] as number);
    const bank = clamp((BANK_PER_TURN * leftwards) / seconds, -STEEPEST_BANK, STEEPEST_BANK);
    to[at + 3] = (1 - banking) * (from[at + 3] as number) + banking * bank;
  }
}

/** A cycle runs forwards, so one that has wrapped starts from below 0. */
function unwrapCycles(from: Float32Array, to: Float32Array, end: number): void {
  for (let phase = 3; phase < end; phase += 4) {
    if ((to[phase] as number) < (from[phase] as number) - PHASE_ROUNDING)
      from[phase] = (from[phase] as number) - 1;
  }
}

/** A particle whose phase has fallen was born again elsewhere, and did not travel there. */
function cutRebirths(from: Stance, to: Stance, end: number): void {
  for (let at = 0; at < end; at += 4) {
    if ((to.places[at + 3] as number) >= (from.places[at + 3] as number)) continue;
    from.places.set(to.places.subarray(at, at + 4), at);
    from.ways.set(to.ways.subarray(at, at + 4), at);
  }
}

/** The crowd that leads from the last one to a picture. */
export function followCrowd(last: Crowd | undefined, picture: Picture, setting: Setting): Crowd {
  const { epoch, tick, count } = picture;
  const isFlock = setting.species !== "spark";
  const to = sortById(picture);
  if (isFlock) for (let at = 0; at < 4 * count; at += 4) normalizeAt(to.ways, at);

  const seconds = last?.epoch === epoch ? (tick - last.tick) / setting.tickRate : 0;
  // The briefest life is half of `life`. A whole one may pass unseen in a longer gap.
  const longest = Math.min(LONGEST_GAP_SECONDS, isFlock ? Infinity : setting.life / 2);
  if (!last || seconds <= 0 || seconds >= longest) return { epoch, tick, count, from: to, to };

  const end = 4 * Math.min(count, last.count);
  const from = { places: to.places.slice(), ways: to.ways.slice() };
  from.places.set(last.to.places.subarray(0, end));
  from.ways.set(last.to.ways.subarray(0, end));
  if (isFlock) {
    turn(from.ways, to.ways, end, seconds, setting.isFlat);
    unwrapCycles(from.places, to.places, end);
  } else {
    cutRebirths(from, to, end);
  }
  return { epoch, tick, count, from, to };
}
