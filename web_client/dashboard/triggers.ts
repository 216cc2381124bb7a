// A lamp for each trigger.

import { element } from "../common/element.ts";
import { find } from "../common/find.ts";
import type { Desk, Sight } from "./desk.ts";
import { writeThreshold } from "./gauges.ts";
import { MAX_ROWS, Roster, type Row } from "./roster.ts";
import { setText } from "./text.ts";

interface Lamp {
  label: string;
  rule: string;
  isEntered: boolean;
}

function createRow(): Row<Lamp> {
  const name = element("span", { className: "name" });
  const rule = element("small");
  const state = element("span", { className: "lamp" });
  const row = element("li", {}, element("div", {}, name, rule), state);
  return {
    element: row,
    draw(lamp) {
      setText(name, lamp.label);
      setText(rule, lamp.rule);
      setText(state, lamp.isEntered ? "entered" : "clear");
      row.classList.toggle("entered", lamp.isEntered);
    },
  };
}

export class Triggers {
  readonly #roster: Roster<Lamp>;

  constructor(desk: Desk) {
    this.#roster = new Roster(find("#triggers"), createRow, desk.redraw);
  }

  draw({ gauges, summary }: Sight): void {
    const lamps: [string, Lamp][] = [];
    for (const gauge of gauges.values()) {
      for (const [name, trigger] of gauge.triggers) {
        const hold = trigger.hold ? ` for ${trigger.hold} s` : "";
        const rule = `${gauge.label} ${writeThreshold(trigger, gauge)}${hold}`;
        const isEntered = summary?.triggers[name] === true;
        lamps.push([name, { label: trigger.label || name, rule, isEntered }]);
      }
    }
    // In a list that is too long to show whole, no entered one may hide at the end.
    if (lamps.length > MAX_ROWS) lamps.sort(([, a], [, b]) => +b.isEntered - +a.isEntered);
    this.#roster.draw(new Map(lamps));
  }
}
