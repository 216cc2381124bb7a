import type { Pose, Quaternion, Summary } from "./messages.ts";

// Frames lag behind summaries, but by far fewer than this.
const KEPT_SUMMARIES = 64;

type Sighting = Pick<Summary, "epoch" | "tick" | "bodies">;

function mix<T extends number[]>(from: T, to: number[], share: number): T {
  return from.map((start, i) => start + share * ((to[i] ?? start) - start)) as T;
}

function turnBetween(from: Quaternion, to: Quaternion, share: number): Omit<Pose, "position"> {
  // A quaternion and its negative are the same turn, and the nearer of them is the shorter way.
  const isNearer = from.reduce((sum, part, i) => sum + part * (to[i] as number), 0) >= 0;
  const mixed = mix(from, isNearer ? to : to.map((part) => -part), share);
  const quaternion = mixed.map((part) => part / Math.hypot(...mixed)) as Quaternion;
  const [x, y, z, w] = quaternion;
  const sine = Math.hypot(x, y, z);
  const scale = sine > 0 ? (2 * Math.atan2(sine, w)) / sine : 0;
  return { rotation: [x * scale, y * scale, z * scale], quaternion };
}

/** A share of the way from one pose to another, turning the shorter way. */
export function poseBetween(from: Pose, to: Pose, share: number): Pose {
  const position = mix(from.position, to.position, share);
  if (from.quaternion && to.quaternion) {
    return { position, ...turnBetween(from.quaternion, to.quaternion, share) };
  }
  if (typeof from.rotation !== "number" || typeof to.rotation !== "number") {
    return { ...to, position };
  }
  const turn = to.rotation - from.rotation;
  return { position, rotation: from.rotation + share * Math.atan2(Math.sin(turn), Math.cos(turn)) };
}

/** The recent poses of what moves, so that it can be drawn where it was at a frame's tick. */
export class PoseTrack {
  #epoch?: number;
  #history: { tick: number; poses: Map<string, Pose> }[] = [];
  readonly #held = new Map<string, { pose: Pose; untilTick: number }>();

  record({ epoch, tick, bodies }: Sighting): void {
    // A server that was restarted may count the same epoch from the beginning.
    if (epoch !== this.#epoch || tick < (this.#history.at(-1)?.tick ?? 0)) {
      this.#history = [];
      this.#held.clear();
    }
    this.#epoch = epoch;
    const poses = new Map(Object.entries(bodies));
    for (const [name, { pose, untilTick }] of this.#held) {
      if (tick >= untilTick) this.#held.delete(name);
      else if (!poses.has(name)) poses.set(name, pose);
    }
    this.#history = [...this.#history.slice(1 - KEPT_SUMMARIES), { tick, poses }];
  }

  /** Keeps an object at the start of its glide, since the scene has its destination at once. */
  hold(name: string, pose: Pose, untilTick: number): void {
    this.#held.set(name, { pose, untilTick });
    for (const { poses } of this.#history) if (!poses.has(name)) poses.set(name, pose);
  }

  /** Interpolates between summaries. Any object that is left out is where the scene puts it. */
  at(tick: number): Map<string, Pose> {
    const before = this.#history.filter((each) => each.tick <= tick).at(-1) ?? this.#history[0];
    const after = this.#history.find((each) => each.tick > tick);
    if (!before || !after || after.tick === before.tick) return before?.poses ?? new Map();
    const share = (tick - before.tick) / (after.tick - before.tick);
    return new Map(
      [...before.poses].map(([name, pose]) => [
        name,
        poseBetween(pose, after.poses.get(name) ?? pose, share),
      ]),
    );
  }
}
