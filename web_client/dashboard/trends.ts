// The charts, and the choice of their time span.

import { element } from "../common/element.ts";
import { find } from "../common/find.ts";
import { Chart, type Plotted } from "./chart.ts";
import type { Desk, Sight } from "./desk.ts";
import type { Gauge } from "./gauges.ts";
import { type Layout, SPANS, type Span } from "./layout.ts";
import type { Recorder } from "./recorder.ts";
import { setText } from "./text.ts";

// None is the gold of the thresholds.
const COLOURS = ["#3cc8ff", "#4ade9b", "#c49bff", "#ff8fa3", "#7ee8e0", "#ffa066"];
const DEFAULT_CHARTS = 6;

/** By default, the probes that someone has troubled to label or to watch come first. */
export function chartedProbes({ charts }: Layout, gauges: Map<string, Gauge>): string[] {
  if (charts) return charts.filter((name) => gauges.has(name));
  const rank = ([name, gauge]: [string, Gauge]) =>
    +(gauge.label !== name || gauge.triggers.size > 0);
  const ranked = [...gauges].sort((a, b) => rank(b) - rank(a));
  return ranked.slice(0, DEFAULT_CHARTS).map(([name]) => name);
}

export class Trends {
  readonly #charts = new Map<string, Chart>();
  readonly #grid = find("#charts");
  readonly #spans = find("#spans");

  constructor(
    private readonly desk: Desk,
    private readonly recorder: Recorder,
  ) {
    for (const span of Object.keys(SPANS) as Span[]) {
      const radio = element("input", { type: "radio", name: "span", value: span });
      radio.addEventListener("change", () => desk.arrange({ span }));
      this.#spans.append(element("label", {}, radio, span.replace(/\d+/, "$& ")));
    }
  }

  draw({ gauges, summary }: Sight): void {
    const { layout } = this.desk;
    const names = chartedProbes(layout, gauges);
    for (const [name, chart] of this.#charts) {
      if (names.includes(name)) continue;
      chart.destroy();
      this.#charts.delete(name);
    }

    const end = Math.max(summary?.time ?? 0, SPANS[layout.span]);
    for (const [place, name] of names.entries()) {
      const plotted: Plotted = {
        gauge: gauges.get(name) as Gauge,
        trace: this.recorder.series(name)?.trace(layout.span) ?? [[], [], []],
        latest: summary?.probes[name],
        window: [end - SPANS[layout.span], end],
      };
      const chart = this.#charts.get(name) ?? this.#add(name, plotted);
      const there = this.#grid.children[place] ?? null;
      if (there !== chart.element) this.#grid.insertBefore(chart.element, there);
      chart.draw(plotted);
    }

    find<HTMLInputElement>(`[value="${layout.span}"]`, this.#spans).checked = true;
    this.#spans.hidden = names.length === 0;
    const advice = gauges.size > 0 ? "Tick a probe to chart it." : "This world has no probes.";
    setText(find("#trends > .note"), names.length > 0 ? "" : advice);
  }

  #add(name: string, plotted: Plotted): Chart {
    const used = [...this.#charts.values()].map((c) =>
      c.element.style.getPropertyValue("--colour"),
    );
    const uses = (colour: string) => used.filter((each) => each === colour).length;
    const colour = COLOURS.reduce((best, each) => (uses(each) < uses(best) ? each : best));
    const chart = new Chart(name, colour, plotted, () => {
      const shown = [...this.#grid.children].map(
        (child) => (child as HTMLElement).dataset.name ?? "",
      );
      this.desk.arrange({ charts: shown.filter((each) => each !== name) });
    });
    this.#charts.set(name, chart);
    return chart;
  }
}
