import type { Cells } from "../../client/index.ts";
import { clamp } from "../vectors.ts";

// The fluid does not keep its course for longer than this, so such pictures follow at a jump.
const LONGEST_GAP_SECONDS = 0.25;
// How far a picture is carried, in gaps between frames: back if it came early, and on past a late one.
const [EARLIEST, LATEST] = [-1, 2];
// With no picture for this many gaps, the world is at rest or the link is down.
const RESTING_GAPS = 8;
// The share of its lead or lag that it makes up in a gap, and of its speed that one gap decides.
const [CORRECTION, AGILITY] = [0.1, 0.05];

/** The time to draw. */
export interface Moment {
  /** It may be fractional. */
  tick: number;
  /** How far to carry the newest picture, as a share of its flow. */
  share: number;
}

type Stamp = Pick<Cells, "epoch" | "tick" | "base">;

/**
 * A clock that runs evenly through the world's ticks, however unevenly pictures arrive. On average
 * it reaches each as it arrives, so it adds no delay.
 */
export class Playhead {
  #newest: Stamp = { epoch: 0, tick: 0 };
  /** Ticks from the picture before. It is 0 while the clock stands at the newest. */
  #gap = 0;
  #arrival = { atMs: 0, tick: 0, ticksPerMs: 0 };
  /** Above 1 in a world that runs slow. */
  #slowness = 1;
  #gapMs = 0;

  take(picture: Stamp, tickRate: number, nowMs: number): void {
    const { epoch, tick, base = tick } = picture;
    const wasMoving = this.isMoving(nowMs) && epoch === this.#newest.epoch;
    const shown = this.at(nowMs).tick;
    const gap = tick - base <= LONGEST_GAP_SECONDS * tickRate ? tick - base : 0;
    const dueMs = (1000 * gap) / tickRate;
    const waitMs = nowMs - this.#arrival.atMs;
    if (gap > 0 && waitMs < 1000 * LONGEST_GAP_SECONDS)
      this.#slowness = Math.max(this.#slowness + AGILITY * (waitMs / dueMs - this.#slowness), 0.9);

    const from = wasMoving ? clamp(shown, tick + EARLIEST * gap, tick + gap) : tick;
    this.#gapMs = dueMs * Math.max(this.#slowness, 1);
    const ticksPerMs = gap && (gap + CORRECTION * (tick - from)) / this.#gapMs;
    this.#arrival = { atMs: nowMs, tick: from, ticksPerMs };
    this.#newest = { epoch, tick };
    this.#gap = gap;
  }

  /** Goes to the newest picture, and stands there until the next. */
  stop(): void {
    this.#gap = 0;
  }

  isMoving(nowMs: number): boolean {
    return this.#gap > 0 && nowMs - this.#arrival.atMs < RESTING_GAPS * this.#gapMs;
  }

  at(nowMs: number): Moment {
    const newest = this.#newest.tick;
    if (!this.isMoving(nowMs)) return { tick: newest, share: 0 };
    const { atMs, tick, ticksPerMs } = this.#arrival;
    const ahead = tick + ticksPerMs * (nowMs - atMs) - newest;
    const share = clamp(ahead / this.#gap, EARLIEST, LATEST);
    return { tick: newest + share * this.#gap, share };
  }
}
