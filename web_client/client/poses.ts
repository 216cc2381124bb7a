import type { Pose, Summary } from "./messages.ts";

// Frames lag behind summaries, but by far fewer than this.
const KEPT_SUMMARIES = 64;

type Sighting = Pick<Summary, "epoch" | "tick" | "bodies">;

function between(from: Pose, to: Pose, share: number): Pose {
  const mix = (a: number, b: number) => a + share * (b - a);
  const turn = to.rotation - from.rotation;
  return {
    position: [mix(from.position[0], to.position[0]), mix(from.position[1], to.position[1])],
    rotation: from.rotation + share * Math.atan2(Math.sin(turn), Math.cos(turn)),
  };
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
        between(pose, after.poses.get(name) ?? pose, share),
      ]),
    );
  }
}
