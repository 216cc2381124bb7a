// One probe's past, in memory that never grows.

import { SPANS, type Span } from "./layout.ts";

/** The slices into which each span is cut. */
export const SLICES = 300;
// Readings that lie further apart than this are not joined by a line.
const LONGEST_JOIN_SECONDS = 3;

/** Columns for a chart. A row of nulls breaks its line. */
export type Trace = [times: number[], highs: (number | null)[], lows: (number | null)[]];

/**
 * The lowest and highest reading in each slice of one span. So a spike shows at any span, and
 * readings may come twice or out of order. A slice without a reading has Infinity as its low, and
 * one with nulls only has NaN as its high.
 */
class Ring {
  readonly #lows = new Float64Array(SLICES).fill(Infinity);
  readonly #highs = new Float64Array(SLICES).fill(-Infinity);
  #newest = 0;

  constructor(private readonly sliceSeconds: number) {}

  add(time: number, value: number | null): void {
    const slice = Math.floor(time / this.sliceSeconds);
    if (slice <= this.#newest - SLICES) return;
    this.#advanceTo(slice);
    const place = slice % SLICES;
    const low = this.#lows[place] as number;
    const isFirst = low === Infinity;
    if (value === null) {
      if (isFirst) this.#highs[place] = NaN;
      return;
    }
    this.#lows[place] = Math.min(low, value);
    this.#highs[place] = isFirst ? value : Math.max(this.#highs[place] as number, value);
  }

  trace(): Trace {
    const [times, highs, lows]: Trace = [[], [], []];
    const push = (slice: number, high: number | null, low: number | null) => {
      times.push(slice * this.sliceSeconds);
      highs.push(high);
      lows.push(low);
    };
    const longestJoin = Math.ceil(LONGEST_JOIN_SECONDS / this.sliceSeconds);
    let previous = Infinity;
    for (let slice = Math.max(this.#newest - SLICES + 1, 0); slice <= this.#newest; slice++) {
      const high = this.#highs[slice % SLICES] as number;
      if (high === -Infinity) continue;
      if (slice - previous > longestJoin) push(previous + 1, null, null);
      if (Number.isNaN(high)) push(slice, null, null);
      else push(slice, high, this.#lows[slice % SLICES] as number);
      previous = slice;
    }
    return [times, highs, lows];
  }

  #advanceTo(slice: number): void {
    for (let next = Math.max(this.#newest + 1, slice - SLICES + 1); next <= slice; next++) {
      this.#lows[next % SLICES] = Infinity;
      this.#highs[next % SLICES] = -Infinity;
    }
    this.#newest = Math.max(this.#newest, slice);
  }
}

export class Series {
  readonly #rings = new Map(
    Object.entries(SPANS).map(([span, seconds]) => [span, new Ring(seconds / SLICES)]),
  );

  /** `firstTick` is the first at which its probe is known to have been there. */
  constructor(readonly firstTick = 0) {}

  /** `time` is the world's. */
  add(time: number, value: number | null): void {
    for (const ring of this.#rings.values()) ring.add(time, value);
  }

  trace(span: Span): Trace {
    return (this.#rings.get(span) as Ring).trace();
  }
}
