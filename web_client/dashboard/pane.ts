// One field of the world, with its legend and the value under the pointer.

import type { Client } from "../client/index.ts";
import { element } from "../common/element.ts";
import { type Legend, type Reading, Stage } from "../stage/index.ts";
import { formatReading } from "../stage/numbers.ts";
import { setText } from "./text.ts";

export interface PaneActions {
  choose(field: string): void;
  remove(): void;
}

function writeValue({ values, unit }: Reading): string {
  const numbers = values.map((value) => formatReading(value)).join(", ");
  return `${values.length > 1 ? `(${numbers})` : numbers} ${unit}`.trimEnd();
}

export class Pane {
  readonly element: HTMLElement;
  readonly stage: Stage;
  readonly #ending = new AbortController();
  readonly #select = element("select", { ariaLabel: "Field", hidden: true });
  readonly #value = element("b", { className: "reading" });
  readonly #place = element("span", { className: "place" });
  readonly #key = element("div", { className: "key" });
  #pointer?: PointerEvent;
  #field?: string;

  constructor(client: Client, actions: PaneActions) {
    const close = element("button", { type: "button", className: "close" }, "×");
    const bar = element("div", { className: "bar" }, this.#select, this.#place, this.#value, close);
    const frame = element("div", { className: "frame" });
    this.element = element("div", { className: "pane card" }, bar, frame, this.#key);
    this.stage = new Stage(frame, client, {
      signal: this.#ending.signal,
      watchOnly: true,
      uncaptioned: true,
    });

    close.ariaLabel = "Remove this field";
    close.addEventListener("click", actions.remove);
    this.#select.addEventListener("change", () => actions.choose(this.#select.value));
    this.stage.on("choice", () => this.#drawOffer());
    this.stage.on("legend", (legend) => this.#drawLegend(legend));
    frame.addEventListener("pointerdown", (event) => this.#point(event));
    frame.addEventListener("pointermove", (event) => this.#point(event));
    // A finger's reading stays, since the finger hid the place.
    frame.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.#point(undefined);
    });
    frame.addEventListener("pointercancel", () => this.#point(undefined));
    window.addEventListener("scroll", () => this.#point(undefined), {
      signal: this.#ending.signal,
    });
  }

  draw(field: string): void {
    if (field !== this.#field) this.stage.set({ field });
    this.#field = field;
    this.#drawValue();
  }

  destroy(): void {
    this.#ending.abort();
    this.element.remove();
  }

  #point(event?: PointerEvent): void {
    this.#pointer = event;
    this.#drawValue();
  }

  #drawValue(): void {
    const at = this.#pointer && this.stage.locate(this.#pointer);
    const reading = at && this.stage.valueAt(at);
    setText(this.#value, reading ? writeValue(reading) : "");
    setText(this.#place, at ? `at ${writeValue({ values: at, unit: "m", label: "" })}` : "");
  }

  #drawOffer(): void {
    const { offer, choice } = this.stage;
    const fields = Object.entries(offer.fields);
    this.#select.replaceChildren(...fields.map(([name, { label }]) => new Option(label, name)));
    this.#select.value = choice.field;
    this.#select.hidden = false;
    this.element.dataset.field = choice.field;
  }

  #drawLegend({ colours }: Legend): void {
    this.#key.replaceChildren();
    if (!colours) return;
    const { form, background, marks, unit } = colours;
    const swatch = element("i");
    swatch.style.background = background;
    const texts = marks.map((mark) => element("span", {}, mark));
    const scale = element("div", {}, swatch, ...texts);
    this.#key.dataset.form = form;
    this.#key.append(scale, element("span", { className: "unit" }, unit));
  }
}
