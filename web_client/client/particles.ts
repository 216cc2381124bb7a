// What a client knows of a world of particles at one tick, whichever codec brought it.

import type { Pose } from "./messages.ts";

export type ParticleField =
  "id" | "dye" | "velocity" | "density" | "pressure" | "neighbors" | "age" | "phase";

/** The arrays are new in each picture, so a viewer may keep them. */
export interface Picture {
  epoch: number;
  tick: number;
  count: number;
  dimensions: 2 | 3;
  /** Metres: `dimensions` numbers a particle. The order differs from picture to picture. */
  positions: Float32Array;
  /**
   * The subscribed fields, in the order of `positions`: three numbers a particle for `dye`,
   * `dimensions` for `velocity`, and one for the others.
   */
  values: Partial<Record<ParticleField, Float32Array>>;
  /**
   * The particles were past the viewer's budget. These are points under the liquid's surface, walls
   * included, about one spacing apart and with nothing inside them.
   */
  isShell: boolean;
  /** How wide to draw a point, in spacings: 1, or more in a shell that had to be coarser. */
  pointSize: number;
  /**
   * Where the same particles were in the picture before, in the order of `positions`. One that is
   * new was where it is now. Only `codec: compact` gives it, and not for a shell or the first
   * picture after a break.
   */
  before?: { tick: number; positions: Float32Array };
  /** The wall particles, in metres, if `boundary` is subscribed. */
  boundary?: Float32Array;
  /** The poses at this tick, as in a summary. */
  bodies: Record<string, Pose>;
}

/** The positions at a tick, which may be fractional, between the picture before and this one. */
export function positionsAt(picture: Picture, tick: number, reused?: Float32Array): Float32Array {
  const { positions, before } = picture;
  if (!before || tick >= picture.tick) return positions;
  const share = Math.max(0, (tick - before.tick) / (picture.tick - before.tick));
  const mixed = reused?.length === positions.length ? reused : new Float32Array(positions.length);
  for (let i = 0; i < positions.length; i++) {
    const from = before.positions[i] as number;
    mixed[i] = from + share * ((positions[i] as number) - from);
  }
  return mixed;
}
