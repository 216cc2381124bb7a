import type { Picture } from "../client/index.ts";
import { mixPlacements, type Placements, toPlacements } from "./placement.ts";
import { clamp } from "./vectors.ts";

// Particles do not move in straight lines for longer than this, so such pictures follow at a jump.
const LONGEST_GAP_SECONDS = 0.15;
const LONGEST_GLIDE_MS = 250;
// How much of the time between pictures is taken from the latest two.
const AGILITY = 0.2;

/** A time between the picture before and the newest. */
export interface Moment {
  /** From 0 at the picture before to 1 at the newest. */
  share: number;
  /** It may be fractional. */
  tick: number;
  placements: Placements;
}

/** Glides to each picture from the one before, in the time that the next is likely to take. */
export class Playback {
  picture?: Picture;
  #to: Placements = new Map();
  #from?: { tick: number; placements: Placements };
  #arrivalMs = 0;
  #glideMs = 1000 / 30;

  take(picture: Picture, tickRate: number, nowMs: number): void {
    const last = this.picture;
    const linesUp =
      last?.epoch === picture.epoch &&
      last.tick === picture.before?.tick &&
      picture.tick - last.tick <= LONGEST_GAP_SECONDS * tickRate;
    this.#from = linesUp ? { tick: last.tick, placements: this.#to } : undefined;
    this.#to = toPlacements(Object.entries(picture.bodies));
    const waitMs = Math.min(nowMs - this.#arrivalMs, LONGEST_GLIDE_MS);
    if (linesUp) this.#glideMs += AGILITY * (waitMs - this.#glideMs);
    this.#arrivalMs = nowMs;
    this.picture = picture;
  }

  at(nowMs: number): Moment {
    const [from, tick] = [this.#from, this.picture?.tick ?? 0];
    const share = clamp((nowMs - this.#arrivalMs) / this.#glideMs, 0, 1);
    if (!from || share === 1) return { share: 1, tick, placements: this.#to };
    return {
      share,
      tick: from.tick + share * (tick - from.tick),
      placements: mixPlacements(from.placements, this.#to, share),
    };
  }
}
