// Whether the solver keeps up, what each of its passes costs, and how well the frames come.

import type { Reception, Summary } from "../client/index.ts";
import { element } from "../common/element.ts";
import { find } from "../common/find.ts";
import { KeyedChildren } from "../stage/dom.ts";
import { formatCount, formatReading } from "../stage/numbers.ts";
import type { Sight } from "./desk.ts";
import { setText } from "./text.ts";

const SLOWEST_SOUND_FACTOR = 0.95;
const LONGEST_SOUND_DELAY_MS = 500;
const MAX_PASSES = 8;

interface Vital {
  /** Undefined where this kind of world has none. */
  text?: string;
  isPoor?: boolean;
}

function read(value: number | null | undefined, unit = "", factor = 1): Vital {
  return { text: value === undefined ? undefined : formatReading(value && factor * value, unit) };
}

function solverVitals({ stats, paused }: Summary, tickRate: number): Record<string, Vital> {
  const { real_time_factor: factor, step_ms, late_ticks, particles, full } = stats;
  return {
    "Real time": {
      text: `${factor.toFixed(2)}×`,
      isPoor: !paused && factor < SLOWEST_SOUND_FACTOR,
    },
    Step: { ...read(step_ms, "ms"), isPoor: step_ms > 1000 / tickRate },
    "Late ticks": { text: late_ticks.toLocaleString("en") },
    Residual: read(stats.residual, "%", 100),
    Iterations: { text: stats.iterations?.toString() },
    Particles: { text: particles?.toLocaleString("en").concat(full ? ", full" : ""), isPoor: full },
    Substeps: { text: stats.substeps?.toString() },
    Inflow: read(stats.inflow, "m³/s"),
    Outflow: read(stats.outflow, "m³/s"),
    "Top speed": read(stats.top_speed, "m/s"),
  };
}

function streamVitals({ bitsPerSecond, delayMs, tier }: Reception): Record<string, Vital> {
  const isMegabits = bitsPerSecond >= 1e6;
  return {
    Bitrate: isMegabits ? read(bitsPerSecond, "Mbit/s", 1e-6) : read(bitsPerSecond, "kbit/s", 1e-3),
    Delay: {
      text: formatCount(delayMs ?? null, "ms"),
      isPoor: (delayMs ?? 0) > LONGEST_SOUND_DELAY_MS,
    },
    Tier: { text: tier?.toString() ?? "–" },
  };
}

/** The dearest passes, and the rest as one. */
function rankPasses(passes: Record<string, number>): [name: string, ms: number][] {
  const ranked = Object.entries(passes).sort(([, a], [, b]) => b - a);
  if (ranked.length <= MAX_PASSES) return ranked;
  const rest = ranked.splice(MAX_PASSES - 1);
  return [...ranked, [`${rest.length} others`, rest.reduce((sum, [, ms]) => sum + ms, 0)]];
}

const createPair = () => element("div", {}, element("dt"), element("dd"));

function drawPair(pair: HTMLElement, name: string, text: string): void {
  setText(find("dt", pair), name);
  setText(find("dd", pair), text);
}

export class Health {
  readonly #vitals = new KeyedChildren<string, HTMLElement>(find("#vitals"), createPair);
  readonly #passes = new KeyedChildren<number, HTMLElement>(find("#passes"), createPair);

  constructor(private readonly reception: Reception) {}

  draw({ world, summary }: Sight): void {
    if (!summary) return;
    const vitals = { ...solverVitals(summary, world.tickRate), ...streamVitals(this.reception) };
    const known = Object.entries(vitals).filter(([, { text }]) => text !== undefined);
    this.#vitals.update(new Map(known), (pair, { text = "", isPoor = false }, name) => {
      drawPair(pair, name, text);
      pair.classList.toggle("poor", isPoor);
    });

    const passes = rankPasses(summary.stats.passes);
    const longestMs = Math.max(...passes.map(([, ms]) => ms)) || 1;
    this.#passes.update(new Map(passes.entries()), (pair, [name, ms]) => {
      drawPair(pair, name, `${ms.toFixed(3)} ms`);
      pair.style.setProperty("--share", String(ms / longestMs));
    });
  }
}
