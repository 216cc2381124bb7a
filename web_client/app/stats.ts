import type { Stats } from "../client/index.ts";
import { atMostEvery } from "../views/paint.ts";
import { find, fromTemplate, KeyedChildren } from "./dom.ts";
import { formatReading } from "./numbers.ts";

const REDRAW_MS = 500;

function drawRow(row: HTMLElement, text: string, name: string): void {
  find("dt", row).textContent = name;
  find("dd", row).textContent = text;
}

/** What the solver is doing, and what each of its passes costs. */
export class StatsPanel {
  readonly #element = find("#stats");
  readonly #totals = new KeyedChildren(find("#totals"), (_name: string) => fromTemplate(".stat"));
  readonly #passes = new KeyedChildren(find("#passes"), (_place: number) => fromTemplate(".stat"));
  readonly #drawSoon = atMostEvery(REDRAW_MS, () => this.#draw());
  #stats?: Stats;

  offer(isShown: boolean): void {
    this.#element.hidden = !isShown;
    this.#draw();
  }

  take(stats: Stats): void {
    this.#stats = stats;
    this.#drawSoon();
  }

  #draw(): void {
    const stats = this.#stats;
    if (!stats || this.#element.hidden) return;
    const totals = new Map([
      ["Top speed", formatReading(stats.top_speed, "m/s")],
      ["Residual", formatReading(stats.residual === null ? null : 100 * stats.residual, "%")],
      ["Iterations", String(stats.iterations)],
      ["Real time", `${stats.real_time_factor.toFixed(2)}×`],
      ["Step", formatReading(stats.step_ms, "ms")],
    ]);
    this.#totals.update(totals, drawRow);

    const passes = Object.entries(stats.passes).sort(([, a], [, b]) => b - a);
    const longestMs = passes[0]?.[1] || 1;
    this.#passes.update(new Map(passes.entries()), (row, [name, ms]) => {
      drawRow(row, `${ms.toFixed(3)} ms`, name);
      row.style.setProperty("--share", String(ms / longestMs));
    });
  }
}
