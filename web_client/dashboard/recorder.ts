// Keeps the past of every probe. Summaries bring the newest readings, and the server's history the
// ticks between them, and those that passed while the page was closed or cut off.

import type { Change, Summary } from "../client/index.ts";
import { Series } from "./series.ts";

// The history is asked for each time the world has run this long.
const FETCH_SECONDS = 2;
// A world with more probes would send megabits of history, so only its holes are fetched.
const MAX_PROBES_AT_EVERY_TICK = 64;

/** What `GET .../probes` answers. */
export interface History {
  epoch: number;
  tick: number[];
  time: number[];
  probes: Record<string, (number | null)[]>;
}

type Reading = Pick<Summary, "epoch" | "tick" | "time" | "paused" | "probes">;

export class Recorder {
  #series = new Map<string, Series>();
  #latest?: Reading;
  /** The first tick that is still to be fetched. */
  #owed?: { tick: number; time: number; isHole: boolean };
  #isFetching = false;

  constructor(
    private readonly fetchHistory: (fromTick: number) => Promise<History>,
    private readonly onHistory: () => void,
  ) {}

  series(probe: string): Series | undefined {
    return this.#series.get(probe);
  }

  /**
   * A probe that is removed takes its past with it. Readings from before the change may still be on
   * their way, and are not those of a new probe of its name.
   */
  takeChange({ op, name, tick, object }: Change): void {
    if (name === undefined) return;
    const isKnown = this.#series.has(name);
    const isNew = op === "put" && object?.type === "probe" && !isKnown;
    if (isNew || (op === "remove" && isKnown)) this.#series.set(name, new Series(tick));
  }

  take(reading: Reading): void {
    const before = this.#latest;
    // A server that keeps nothing comes back from a restart in the same epoch, at an earlier tick.
    if (!before || reading.epoch !== before.epoch || reading.tick < before.tick) {
      this.#series = new Map();
      this.#owed = { tick: 1, time: 0, isHole: true };
    } else if (reading.tick > before.tick) {
      const isHole = reading.time - before.time > FETCH_SECONDS;
      if (isHole || this.#series.size <= MAX_PROBES_AT_EVERY_TICK) {
        this.#owed ??= { tick: before.tick + 1, time: before.time, isHole };
        this.#owed.isHole ||= isHole;
      }
    }
    this.#latest = reading;
    this.#record(reading);
    this.#fetchIfDue();
  }

  #record({ tick, time, probes }: Reading): void {
    for (const name of this.#series.keys()) {
      if (!Object.hasOwn(probes, name)) this.#series.delete(name);
    }
    for (const [name, value] of Object.entries(probes)) {
      const series = this.#series.get(name) ?? new Series();
      this.#series.set(name, series);
      if (tick >= series.firstTick) series.add(time, value);
    }
  }

  async #fetchIfDue(): Promise<void> {
    const [owed, latest, series] = [this.#owed, this.#latest, this.#series];
    if (!owed || !latest || this.#isFetching || series.size === 0) return;
    if (owed.tick > latest.tick) return;
    if (!owed.isHole && !latest.paused && latest.time - owed.time < FETCH_SECONDS) return;

    this.#owed = undefined;
    this.#isFetching = true;
    const history = await this.fetchHistory(owed.tick).catch(() => undefined);
    this.#isFetching = false;
    const isStale = series !== this.#series;
    if (!history && !isStale) {
      // It is asked for again when the world has run on.
      this.#owed = { tick: owed.tick, time: latest.time, isHole: false };
      return;
    }
    if (history?.epoch === latest.epoch && !isStale) this.#merge(history);
    this.#fetchIfDue();
  }

  #merge({ tick, time, probes }: History): void {
    for (const [name, values] of Object.entries(probes)) {
      const series = this.#series.get(name);
      if (!series) continue;
      for (const [row, value] of values.entries()) {
        if ((tick[row] as number) >= series.firstTick) series.add(time[row] as number, value);
      }
    }
    this.onHistory();
  }
}
