// The small things that show a flow: specks that ride it, bubbles behind throttled valves, and
// drops that fly from outlets. Each viewer has its own.

import type { FieldValues } from "../field-values.ts";
import type { Vec2 } from "../vectors.ts";
import type { Fixtures, Spout } from "./fixtures.ts";
import { GRAINS, type Sheet } from "./relief.ts";

// As shaders/pipes/mote.glsl numbers them.
const [SPECK, BUBBLE, DROP] = [0, 1, 2];
const [SQUARE_GRAINS_PER_SPECK, MAX_SPECKS, MAX_SPOUTS] = [26, 900, 32];
const [BUBBLES_PER_VALVE, DROPS_PER_OUTLET] = [26, 44];
const [SPECK_SECONDS, BUBBLE_SECONDS, DROP_SECONDS] = [2.2, 0.9, 0.8];
// In grains: a speck's tail at the limit of the range, and the farthest that a drop flies.
const [TAIL, THROW] = [7, 11];
const LONGEST_STEP_SECONDS = 0.025;

interface Drifter {
  at: Vec2;
  /** The share of its life that has passed. */
  age: number;
  /** From 0 to 1. */
  size: number;
}

/** The liquid that motes move in. */
export interface Waters {
  size: Vec2;
  room: Sheet;
  velocity: FieldValues;
}

/** The inputs of shaders/pipes/mote_place.glsl. Lengths are in grains, and places in metres. */
export class MoteList {
  count = 0;
  readonly places: number[] = [];
  readonly tails: number[] = [];
  readonly styles: number[] = [];

  /** It takes its colour from the liquid at `origin`. */
  add(kind: number, at: Vec2, origin: Vec2, tail: Vec2, radius: number, opacity: number): void {
    this.count++;
    this.places.push(...at, ...origin);
    this.tails.push(...tail);
    this.styles.push(kind, radius, opacity);
  }
}

const fade = (age: number) => Math.min(6 * age, 3 * (1 - age), 1);
const scatter = (seed: number) => Math.abs(Math.sin(12.9898 * seed) * 43758.5453) % 1;
const grainOf = (size: Vec2) => Math.min(...size) / GRAINS;

function isWet({ size, room }: Waters, [x, y]: Vec2): boolean {
  const column = Math.floor((x / size[0]) * room.columns);
  const row = Math.floor((y / size[1]) * room.rows);
  const isInside = column >= 0 && column < room.columns;
  return isInside && (room.values[row * room.columns + column] ?? 0) > 0.5;
}

function velocityAt({ size, velocity }: Waters, [x, y]: Vec2): Vec2 {
  return velocity.vectorAt(x / size[0], y / size[1]);
}

/** By the midpoint rule, in steps short enough to take a bend. */
function drift(waters: Waters, from: Vec2, seconds: number): Vec2 {
  const steps = Math.ceil(seconds / LONGEST_STEP_SECONDS);
  const step = seconds / steps;
  let [x, y] = from;
  for (let i = 0; i < steps; i++) {
    const [firstU, firstV] = velocityAt(waters, [x, y]);
    const [u, v] = velocityAt(waters, [x + (step * firstU) / 2, y + (step * firstV) / 2]);
    [x, y] = [x + step * u, y + step * v];
  }
  return [x, y];
}

/** Drifters that are born again when they grow old or run aground. */
class Shoal {
  members: Drifter[] = [];

  constructor(private readonly lifeSeconds: number) {}

  advance(waters: Waters, seconds: number, length: number, birthplace: () => Vec2): void {
    const bear = (age: number) => ({
      at: drift(waters, birthplace(), age * this.lifeSeconds),
      age,
      size: Math.random(),
    });
    this.members = Array.from({ length }, (_, i) => {
      const member = this.members[i];
      if (!member) return bear(Math.random());
      const at = drift(waters, member.at, seconds);
      const age = member.age + seconds / this.lifeSeconds;
      return age < 1 && isWet(waters, at) ? { ...member, at, age } : bear(0);
    });
  }
}

function pick<T>(items: T[]): T {
  return items[Math.floor(Math.random() * items.length)] as T;
}

/** A drop's whole flight follows from its number and the time. */
function addDrops(list: MoteList, { center, reach, vigour }: Spout, grain: number, time: number) {
  for (let drop = 0; drop < DROPS_PER_OUTLET * vigour; drop++) {
    const flights = time / DROP_SECONDS + scatter(drop + 1);
    const [seed, age] = [drop + 0.37 * Math.floor(flights) + center[1], flights % 1];
    const heading = 2 * Math.PI * scatter(seed);
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    const flown = THROW * grain * vigour * (0.3 + scatter(seed + 0.1)) * age * (2 - age);
    const at: Vec2 = [
      center[0] + cos * (0.8 * reach[0] + flown),
      center[1] + sin * (0.8 * reach[1] + flown),
    ];
    const tail = -3 * vigour * (1 - age);
    const radius = 0.35 + 0.55 * scatter(seed + 0.2);
    list.add(DROP, at, center, [tail * cos, tail * sin], radius, fade(age));
  }
}

export class Motes {
  readonly #specks = new Shoal(SPECK_SECONDS);
  readonly #bubbles = new Shoal(BUBBLE_SECONDS);
  #wet?: { room: Sheet; cells: number[] };

  /** Moves them on by `seconds`, to `time`. */
  advance(waters: Waters, fixtures: Fixtures, seconds: number, time: number): MoteList {
    const list = new MoteList();
    this.#addSpecks(list, waters, seconds);
    this.#addBubbles(list, waters, fixtures.throttles.slice(0, MAX_SPOUTS), seconds);
    for (const outlet of fixtures.outlets.slice(0, MAX_SPOUTS)) {
      addDrops(list, outlet, grainOf(waters.size), time);
    }
    return list;
  }

  #wetCells(room: Sheet): number[] {
    if (this.#wet?.room !== room) {
      const cells = [...room.values.keys()].filter((cell) => (room.values[cell] as number) > 0.5);
      this.#wet = { room, cells };
    }
    return this.#wet.cells;
  }

  #addSpecks(list: MoteList, waters: Waters, seconds: number): void {
    const { size, room, velocity } = waters;
    const cells = this.#wetCells(room);
    const area = (size[0] * size[1] * cells.length) / room.values.length / grainOf(size) ** 2;
    const count = Math.min(Math.ceil(area / SQUARE_GRAINS_PER_SPECK), MAX_SPECKS);
    this.#specks.advance(waters, seconds, count, () => {
      const cell = pick(cells);
      return [
        (((cell % room.columns) + Math.random()) * size[0]) / room.columns,
        ((Math.floor(cell / room.columns) + Math.random()) * size[1]) / room.rows,
      ];
    });
    for (const speck of this.#specks.members) {
      const [u, v] = velocityAt(waters, speck.at);
      const speed = Math.hypot(u, v);
      const stretch = -TAIL / Math.max(speed, velocity.limit);
      const opacity = fade(speck.age) * Math.min((8 * speed) / velocity.limit, 1);
      const radius = 0.28 + 0.2 * speck.size;
      list.add(SPECK, speck.at, speck.at, [stretch * u, stretch * v], radius, opacity);
    }
  }

  #addBubbles(list: MoteList, waters: Waters, throttles: Spout[], seconds: number): void {
    const vigour = throttles.reduce((sum, each) => sum + each.vigour, 0);
    const jitter = () => 6 * grainOf(waters.size) * (Math.random() - 0.5);
    this.#bubbles.advance(waters, seconds, Math.round(BUBBLES_PER_VALVE * vigour), () => {
      const [x, y] = pick(throttles).center;
      return [x + jitter(), y + jitter()];
    });
    for (const { at, age, size } of this.#bubbles.members) {
      list.add(BUBBLE, at, at, [0, 0], 0.45 + 0.9 * size * Math.sqrt(age), fade(age));
    }
  }
}
