// An input for each form of value that a schema describes.

import type { Color } from "../../client/index.ts";
import { element } from "../../common/element.ts";
import { fromHex, toHex } from "../colour-input.ts";
import { textButton } from "./drawer.ts";
import type { Schema, Setting } from "./schema.ts";
import { SliderScale } from "./slider-scale.ts";

const SLIDER_STEPS = 200;
const FIRST_RAMP: Color[] = [
  [0, 0.02, 0.3],
  [1, 0.5, 0.05],
];

export interface Input {
  /** Beside the label, and under it. */
  beside: HTMLElement[];
  under?: HTMLElement;
  show(value: unknown): void;
}

/** Null gives a key its default again. */
export type Write = (value: unknown) => void;

function numberBox(label: string, { minimum, maximum }: Schema): HTMLInputElement {
  const range = { min: String(minimum), max: String(maximum), step: "any" };
  return element("input", { type: "number", ariaLabel: label, placeholder: "auto", ...range });
}

/** What is being typed is not overwritten. */
function showNumber(box: HTMLInputElement, value: unknown): void {
  if (!box.dataset.typing) box.value = String(value ?? "");
}

function whenTyped(box: HTMLInputElement, write: () => void): void {
  box.addEventListener("input", () => {
    box.dataset.typing = "true";
  });
  box.addEventListener("blur", () => delete box.dataset.typing);
  box.addEventListener("change", () => {
    delete box.dataset.typing;
    if (box.reportValidity()) write();
  });
}

function numberInput(setting: Setting, write: Write): Input {
  const scale = new SliderScale(setting.minimum ?? 0, setting.maximum ?? 1);
  const box = numberBox(setting.label, setting);
  const slider = element("input", {
    type: "range",
    max: String(SLIDER_STEPS),
    ariaLabel: setting.label,
  });
  const slid = () => scale.toValue(slider.valueAsNumber / SLIDER_STEPS);
  whenTyped(box, () => write(box.value === "" ? null : box.valueAsNumber));
  slider.addEventListener("input", () => write(slid()));
  return {
    beside: [box],
    under: slider,
    show(value) {
      showNumber(box, value);
      slider.ariaValueText = `${value ?? "auto"} ${setting.unit}`;
      // Several places round to one value, and the arrow keys must get past them.
      if (value !== slid())
        slider.valueAsNumber = SLIDER_STEPS * scale.toPlace(Number(value ?? setting.minimum));
    },
  };
}

/** One number in place of a vector points down. */
function vectorInput(setting: Setting, write: Write, dimensions: number): Input {
  const boxes = [..."xyz".slice(0, dimensions)].map((axis) =>
    numberBox(`${setting.label} ${axis}`, setting.oneOf?.[0] ?? {}),
  );
  for (const box of boxes) whenTyped(box, () => write(boxes.map((each) => Number(each.value))));
  return {
    beside: [],
    under: element("div", { className: "row" }, ...boxes),
    show(value) {
      const vector = Array.isArray(value) ? value : [0, -Math.abs(Number(value)), 0];
      for (const [axis, box] of boxes.entries()) showNumber(box, vector[axis]);
    },
  };
}

function choiceInput(setting: Setting, write: Write): Input {
  const options = (setting.enum ?? []).map((word) => new Option(word));
  const select = element("select", { ariaLabel: setting.label }, ...options);
  select.addEventListener("change", () => write(select.value));
  return {
    beside: [select],
    show(value) {
      select.value = String(value ?? setting.enum?.[0]);
    },
  };
}

function colourInput({ label }: Setting, write: Write): Input {
  const well = element("input", { type: "color", ariaLabel: label });
  well.addEventListener("input", () => write(fromHex(well.value)));
  return {
    beside: [well],
    show(value) {
      well.value = toHex((value as Color | undefined) ?? [0, 0, 0]);
    },
  };
}

function rampInput(setting: Setting, write: Write): Input {
  const wells = element("div", { className: "ramp" });
  let [ramp, stops]: [Color[], Input[]] = [[], []];
  const add = textButton("+", "Add a colour to the ramp", () =>
    write(ramp.length > 0 ? [...ramp, [1, 1, 1]] : FIRST_RAMP),
  );
  const drop = textButton("−", "Take a colour from the ramp", () =>
    write(ramp.length > 2 ? ramp.slice(0, -1) : null),
  );
  const createStop = (_: Color, place: number) =>
    colourInput({ ...setting, label: `${setting.label} ${place + 1}` }, (colour) =>
      write(ramp.map((each, i) => (i === place ? colour : each))),
    );
  return {
    beside: [drop, add],
    under: wells,
    show(value) {
      ramp = (value as Color[] | undefined) ?? [];
      drop.disabled = ramp.length === 0;
      if (stops.length !== ramp.length) {
        stops = ramp.map(createStop);
        wells.replaceChildren(...stops.flatMap(({ beside }) => beside));
      }
      for (const [place, stop] of stops.entries()) stop.show(ramp[place]);
    },
  };
}

export function createInput(setting: Setting, write: Write, dimensions: number): Input {
  if (setting.enum) return choiceInput(setting, write);
  if (setting.oneOf) return vectorInput(setting, write, dimensions);
  if (setting.type !== "array") return numberInput(setting, write);
  return setting.items?.type === "array" ? rampInput(setting, write) : colourInput(setting, write);
}
