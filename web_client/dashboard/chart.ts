// One probe against the world's time, with the thresholds of its triggers.

import uPlot from "uplot";
import { element } from "../common/element.ts";
import { formatMark } from "../stage/numbers.ts";
import { type Gauge, thresholdOf, writeReading, writeThreshold, writeTime } from "./gauges.ts";
import type { Trace } from "./series.ts";
import { setText } from "./text.ts";

const FONT_PIXELS = 11;
const LETTER_PIXELS = 6.5;
const [QUIET, GRID, GOLD, CARD] = ["#8f9ab8", "#ffffff12", "#ffd166", "#0d1020"];
const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200];
// Rounding in the last digits of a steady reading is not blown up to fill the chart.
const LEAST_RANGE = 1e-3;
const MAX_THRESHOLDS = 8;

const AXIS: uPlot.Axis = {
  stroke: QUIET,
  font: `${FONT_PIXELS}px system-ui, sans-serif`,
  grid: { stroke: GRID, width: 1 },
  ticks: { show: false },
};

/** With enough digits to tell neighbours apart. */
function writeMarks(marks: number[]): string[] {
  const isExact = (mark: number) => Number(mark.toPrecision(3)) === Number(mark.toPrecision(9));
  if (marks.every(isExact)) return marks.map((mark) => formatMark(mark));
  return marks.map((mark) => String(Number(mark.toPrecision(9))).replace(/^-/, "−"));
}

export interface Plotted {
  gauge: Gauge;
  trace: Trace;
  latest: unknown;
  /** The world's times at the left and right edges. */
  window: [number, number];
}

export class Chart {
  readonly element: HTMLElement;
  readonly #label = element("h3");
  readonly #reading = element("b", { className: "reading" });
  readonly #moment = element("span", { className: "moment" });
  readonly #close = element("button", { type: "button", className: "close" }, "×");
  readonly #holder = element("div", { className: "plot", role: "img" });
  readonly #plot: uPlot;
  readonly #sizes: ResizeObserver;

  constructor(
    name: string,
    colour: string,
    private shown: Plotted,
    onClose: () => void,
  ) {
    const parts = [this.#label, this.#reading, this.#close];
    const heading = element("div", { className: "bar" }, ...parts);
    this.element = element("div", { className: "chart card" }, heading, this.#holder);
    this.element.dataset.name = name;
    this.element.style.setProperty("--colour", colour);
    this.#close.addEventListener("click", onClose);
    this.#plot = new uPlot(this.#options(colour), [[], [], []], this.#holder);
    this.#plot.over.append(this.#moment);
    this.#sizes = new ResizeObserver(() =>
      this.#plot.setSize({ width: this.#holder.clientWidth, height: this.#holder.clientHeight }),
    );
    this.#sizes.observe(this.#holder);
  }

  draw(shown: Plotted): void {
    this.shown = shown;
    const { gauge, trace } = shown;
    const [times, ...columns] = trace;
    const scaled = columns.map((column) => column.map((value) => value && value * gauge.factor));
    this.#plot.setData([times, ...scaled]);
    setText(this.#label, gauge.label);
    setText(this.#reading, writeReading(shown.latest, gauge));
    this.#close.ariaLabel = `Remove the chart of ${gauge.label}`;
    this.#holder.ariaLabel = this.#describe();
    this.#showMoment();
  }

  destroy(): void {
    this.#sizes.disconnect();
    this.#plot.destroy();
    this.element.remove();
  }

  #options(colour: string): uPlot.Options {
    const line: uPlot.Series = {
      stroke: colour,
      width: 1.5,
      pxAlign: false,
      // A reading with no neighbour has no line.
      points: { show: false, filter: () => this.#loneRows(), size: 4, fill: colour },
    };
    const widest = (marks: string[] | null) => Math.max(3, ...(marks ?? []).map((m) => m.length));
    return {
      width: 300,
      height: 100,
      padding: [8, 18, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false }, sync: { key: "time" } },
      scales: {
        x: { time: false, range: () => this.shown.window },
        y: { range: (_plot, low, high) => this.#range(low, high) },
      },
      axes: [
        {
          ...AXIS,
          size: 24,
          space: 70,
          incrs: TIME_STEPS,
          values: (_plot, marks) => marks.map((mark) => writeTime(mark)),
        },
        {
          ...AXIS,
          space: 24,
          size: (_plot, marks) => 16 + LETTER_PIXELS * widest(marks),
          values: (_plot, marks) => writeMarks(marks),
        },
      ],
      series: [{}, line, { ...line }],
      bands: [{ series: [1, 2], fill: `${colour}bb` }],
      hooks: { draw: [() => this.#drawThresholds()], setCursor: [() => this.#showMoment()] },
    };
  }

  get #thresholds(): { value: number; text: string; isFloor: boolean }[] {
    const { gauge } = this.shown;
    return [...gauge.triggers].slice(0, MAX_THRESHOLDS).map(([name, trigger]) => ({
      value: thresholdOf(trigger) * gauge.factor,
      isFloor: trigger.above === undefined,
      text: `${trigger.label || name}: ${writeThreshold(trigger, gauge)}`,
    }));
  }

  #loneRows(): number[] {
    const [, highs] = this.shown.trace;
    const has = (row: number) => typeof highs[row] === "number";
    return [...highs.keys()].filter((row) => has(row) && !has(row - 1) && !has(row + 1));
  }

  #range(least: number | null, most: number | null): [number, number] {
    const thresholds = this.#thresholds.map(({ value }) => value);
    const values = [least, most, ...thresholds].filter((value) => value !== null);
    if (values.length === 0) return [0, 1];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const margin = Math.max(0.12 * (high - low), LEAST_RANGE * Math.abs(high)) || 1;
    return [low - margin, high + margin];
  }

  #drawThresholds(): void {
    const { ctx: pen, bbox } = this.#plot;
    const pixel = uPlot.pxRatio;
    const lineHeight = (FONT_PIXELS + 3) * pixel;
    pen.save();
    Object.assign(pen, { fillStyle: GOLD, textAlign: "left", textBaseline: "bottom" });
    pen.font = `${FONT_PIXELS * pixel}px system-ui, sans-serif`;
    let freeFrom = lineHeight;
    for (const { value, text, isFloor } of this.#thresholds.sort((a, b) => b.value - a.value)) {
      const y = Math.round(this.#plot.valToPos(value, "y", true));
      for (let x = 0; x < bbox.width; x += 8 * pixel)
        pen.fillRect(bbox.left + x, y, 4 * pixel, pixel);
      const bottom = Math.max(isFloor ? y + lineHeight : y - 2 * pixel, lineHeight);
      // Of thresholds that crowd together, the highest is named.
      if (bottom < freeFrom) continue;
      Object.assign(pen, { strokeStyle: CARD, lineWidth: 3 * pixel, lineJoin: "round" });
      pen.strokeText(text, bbox.left + 4 * pixel, bottom);
      pen.fillText(text, bbox.left + 4 * pixel, bottom);
      freeFrom = bottom + lineHeight;
    }
    pen.restore();
  }

  /** The readings of the slice under the pointer. */
  #showMoment(): void {
    const { gauge, trace } = this.shown;
    const { idx: row, left = 0 } = this.#plot.cursor;
    const [time, high, low] = trace.map((column) => column[row ?? -1]);
    const ends = new Set([low, high].map((value) => writeReading(value, gauge)));
    const text = `${[...ends].join(" to ")} at ${writeTime(time ?? 0, 1)}`;
    setText(this.#moment, typeof time === "number" ? text : "");
    this.#moment.classList.toggle("leftwards", left > this.#plot.width / 3);
  }

  #describe(): string {
    const { gauge, trace } = this.shown;
    const values = [...trace[1], ...trace[2]].filter((value) => value !== null);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const range = `from ${writeReading(low, gauge)} to ${writeReading(high, gauge)}`;
    const parts = [`${gauge.label}: ${values.length > 0 ? range : "no readings"}`];
    return [...parts, ...this.#thresholds.map(({ text }) => text)].join("; ");
  }
}
