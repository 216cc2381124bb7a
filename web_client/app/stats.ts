import type { Reception, Stats } from "../client/index.ts";
import { find, fromTemplate } from "../common/find.ts";
import { KeyedChildren } from "../stage/dom.ts";
import { formatReading } from "../stage/numbers.ts";

const REDRAW_MS = 500;

/** Each kind of world has its own stats. Those that it lacks are undefined. */
function describe(stats: Stats): Record<string, string | undefined> {
  const { particles, density_min, residual, neighbors_mean, wall_pressure, speed_limit } = stats;
  const read = (value: number | null | undefined, unit = "", times = 1) =>
    value === undefined ? undefined : formatReading(value && times * value, unit);
  return {
    Particles: particles?.toLocaleString("en").concat(stats.full ? ", full" : ""),
    "Top speed": read(stats.top_speed, "m/s"),
    "Mean speed": read(stats.mean_speed, "m/s"),
    Polarisation: read(stats.polarization),
    "Speed limit": read(speed_limit, "m/s"),
    Density: read(density_min)?.concat(` to ${read(stats.density_max, "kg/m³")}`),
    "Wall pressure": read(wall_pressure, "Pa"),
    Neighbours: read(neighbors_mean)?.concat(`, at most ${stats.neighbors_max ?? "–"}`),
    Substeps: stats.substeps?.toString(),
    Residual: read(residual, "%", 100),
    Iterations: stats.iterations?.toString(),
    "Real time": `${stats.real_time_factor.toFixed(2)}×`,
    Step: read(stats.step_ms, "ms"),
  };
}

function describeStream({ bitsPerSecond, tier, delayMs }: Reception) {
  return {
    Stream: formatReading(bitsPerSecond / 1e6, "Mbit/s"),
    Tier: tier?.toString(),
    Delay: delayMs === undefined ? undefined : `${Math.round(delayMs)} ms`,
  };
}

function drawRow(row: HTMLElement, text: string, name: string): void {
  find("dt", row).textContent = name;
  find("dd", row).textContent = text;
}

/** What the solver is doing, what each of its passes costs, and how well the frames come. */
export class StatsPanel {
  readonly #element = find("#stats");
  readonly #totals = new KeyedChildren(find("#totals"), (_name: string) => fromTemplate(".stat"));
  readonly #passes = new KeyedChildren(find("#passes"), (_place: number) => fromTemplate(".stat"));
  #stats?: Stats;
  #timer?: number;

  constructor(private readonly reception: Reception) {}

  offer(isShown: boolean): void {
    this.#element.hidden = !isShown;
    clearInterval(this.#timer);
    if (isShown) this.#timer = window.setInterval(() => this.#draw(), REDRAW_MS);
    this.#draw();
  }

  take(stats: Stats): void {
    const isFirst = !this.#stats;
    this.#stats = stats;
    if (isFirst) this.#draw();
  }

  #draw(): void {
    const stats = this.#stats;
    if (!stats || this.#element.hidden) return;
    const texts = { ...describe(stats), ...describeStream(this.reception) };
    const totals = new Map(
      Object.entries(texts).flatMap(([name, text]) => (text ? [[name, text]] : [])),
    );
    this.#totals.update(totals, drawRow);

    const passes = Object.entries(stats.passes).sort(([, a], [, b]) => b - a);
    const longestMs = passes[0]?.[1] || 1;
    this.#passes.update(new Map(passes.entries()), (row, [name, ms]) => {
      drawRow(row, `${ms.toFixed(3)} ms`, name);
      row.style.setProperty("--share", String(ms / longestMs));
    });
  }
}
