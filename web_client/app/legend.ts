import { ARROW_PIXELS } from "../views/arrows.ts";
import { type ColourMap, rampMap } from "../views/colours.ts";
import { COLOUR_MAPS, FIELDS, type Scale } from "../views/fields.ts";
import { find } from "./dom.ts";
import { formatMark } from "./numbers.ts";

const STEPS = 96;

/** The colours along a way through a map, which is given for shares from 0 to 1. */
function stops(colours: ColourMap, way: (share: number) => [x: number, y: number]): string {
  const toCss = (share: number) => `rgb(${colours(...way(share)).map((c) => 255 * c)})`;
  return Array.from({ length: STEPS + 1 }, (_, i) => toCss(i / STEPS)).join();
}

// A conic gradient runs clockwise from the top.
const clockwise = (share: number): [number, number] => [
  Math.sin(2 * Math.PI * share),
  Math.cos(2 * Math.PI * share),
];

function bar(colours: ColourMap, from = 0): string {
  return `linear-gradient(90deg, ${stops(colours, (share) => [from + share * (1 - from), 0])})`;
}

function describe({ form, middle, limit, ramp }: Scale): { background: string; marks: string[] } {
  switch (form) {
    case "signed":
      return {
        background: ramp ? bar(rampMap(ramp)) : bar(COLOUR_MAPS[form], -1),
        marks: [middle - limit, middle, middle + limit].map((mark) => formatMark(mark)),
      };
    case "amount":
      return {
        background: bar(ramp ? rampMap(ramp) : COLOUR_MAPS[form]),
        marks: [0, limit / 2, limit].map((mark) => formatMark(mark)),
      };
    case "vector":
      return {
        background: `radial-gradient(closest-side, #0b0b0b, transparent),
          conic-gradient(${stops(COLOUR_MAPS[form], clockwise)})`,
        marks: ["Hue is direction", "0 at the centre", `${formatMark(limit)} at the rim`],
      };
    default:
      return {
        background: bar(COLOUR_MAPS.share),
        marks: ["fluid", "", "solid"],
      };
  }
}

/** Says what the picture's colours and arrows mean. */
export class Legend {
  #shown = "";

  draw(scale?: Scale, arrowSpeed?: number): void {
    const shown = JSON.stringify([scale, arrowSpeed]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    find("#legend").hidden = !scale && arrowSpeed === undefined;
    find("#colour-key").hidden = !scale;
    find("#arrow-key").hidden = arrowSpeed === undefined;
    if (scale) this.#drawColours(scale);
    if (arrowSpeed === undefined) return;
    find<SVGElement>("#arrow-key svg").style.width = `${ARROW_PIXELS}px`;
    find("#arrow-key span").textContent = formatMark(arrowSpeed, FIELDS.velocity.unit);
  }

  #drawColours(scale: Scale): void {
    const { label, unit, form } = scale;
    const { background, marks } = describe(scale);
    const key = find("#colour-key");
    key.dataset.form = form;
    find(".name", key).textContent = label;
    find(".unit", key).textContent = unit;
    find(".colours", key).style.background = background;
    key.querySelectorAll(".marks span").forEach((mark, i) => {
      mark.textContent = marks[i] ?? "";
    });
  }
}
