import { ARROW_PIXELS } from "../views/arrows.ts";
import type { ColourMap } from "../views/colours.ts";
import type { Painting } from "../views/field-view.ts";
import { COLOUR_MAPS, FIELDS, type FieldName } from "../views/fields.ts";
import { find } from "./dom.ts";
import { formatMark } from "./numbers.ts";

const STEPS = 24;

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

function describe(field: FieldName, limit: number): { background: string; marks: string[] } {
  const { form } = FIELDS[field];
  switch (form) {
    case "signed":
      return {
        background: `linear-gradient(90deg, ${stops(COLOUR_MAPS[form], (t) => [2 * t - 1, 0])})`,
        marks: [formatMark(-limit), "0", formatMark(limit)],
      };
    case "vector":
      return {
        background: `radial-gradient(closest-side, #0b0b0b, transparent),
          conic-gradient(${stops(COLOUR_MAPS[form], clockwise)})`,
        marks: ["Hue is direction", "0 at the centre", `${formatMark(limit)} at the rim`],
      };
    default:
      return {
        background: `linear-gradient(90deg, ${stops(COLOUR_MAPS.share, (t) => [t, 0])})`,
        marks: ["fluid", "", "solid"],
      };
  }
}

/** Says what the picture's colours and arrows mean. */
export class Legend {
  #shown = "";

  draw({ field, limit, arrowSpeed }: Painting): void {
    const shown = `${field} ${limit} ${arrowSpeed}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    find("#legend").hidden = limit === undefined && arrowSpeed === undefined;
    find("#colour-key").hidden = limit === undefined;
    find("#arrow-key").hidden = arrowSpeed === undefined;
    if (limit !== undefined) this.#drawColours(field, limit);
    if (arrowSpeed === undefined) return;
    find<SVGElement>("#arrow-key svg").style.width = `${ARROW_PIXELS}px`;
    find("#arrow-key span").textContent = formatMark(arrowSpeed, FIELDS.velocity.unit);
  }

  #drawColours(field: FieldName, limit: number): void {
    const { label, unit, form } = FIELDS[field];
    const { background, marks } = describe(field, limit);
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
