// Every probe's reading, and whether it has a chart.

import { element } from "../common/element.ts";
import { find } from "../common/find.ts";
import type { Desk, Sight } from "./desk.ts";
import { type Gauge, writeReading } from "./gauges.ts";
import { MAX_CHARTS } from "./layout.ts";
import { Roster, type Row } from "./roster.ts";
import { setText } from "./text.ts";
import { chartedProbes } from "./trends.ts";

export class Probes {
  readonly #roster: Roster<Gauge>;
  #charted: string[] = [];
  #readings: Record<string, unknown> = {};

  constructor(private readonly desk: Desk) {
    this.#roster = new Roster(find("#probes"), (name) => this.#createRow(name), desk.redraw);
  }

  draw({ gauges, summary }: Sight): void {
    this.#charted = chartedProbes(this.desk.layout, gauges);
    this.#readings = summary?.probes ?? {};
    this.#roster.draw(gauges);
  }

  #createRow(name: string): Row<Gauge> {
    const box = element("input", { type: "checkbox" });
    const label = element("span", { className: "name", title: name });
    const reading = element("span", { className: "reading" });
    box.addEventListener("change", () => {
      const others = this.#charted.filter((each) => each !== name);
      this.desk.arrange({ charts: box.checked ? [...others, name] : others });
    });
    return {
      element: element("li", {}, element("label", {}, box, label), reading),
      draw: (gauge) => {
        box.checked = this.#charted.includes(name);
        box.disabled = !box.checked && this.#charted.length >= MAX_CHARTS;
        box.title = box.disabled ? `There is room for ${MAX_CHARTS} charts` : "";
        box.ariaLabel = `Chart ${gauge.label}`;
        setText(label, gauge.label);
        setText(reading, writeReading(this.#readings[name], gauge));
      },
    };
  }
}
