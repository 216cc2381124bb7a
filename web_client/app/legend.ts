import { find } from "../common/find.ts";
import type { ColourKey, Legend } from "../stage/index.ts";
import { formatMark } from "../stage/numbers.ts";
import { FIELDS } from "../views/fields.ts";
import { ARROW_PIXELS } from "../views/grid/arrows.ts";

function drawColours({ label, unit, form, background, marks }: ColourKey): void {
  const key = find("#colour-key");
  key.dataset.form = form;
  find(".name", key).textContent = label;
  find(".unit", key).textContent = unit;
  find(".colours", key).style.background = background;
  key.querySelectorAll(".marks span").forEach((mark, i) => {
    mark.textContent = marks[i] ?? "";
  });
}

/** Says what the picture's colours and arrows mean. */
export function drawLegend({ colours, arrowSpeed, isTurned }: Legend): void {
  find("#legend").classList.toggle("turned", isTurned);
  find("#legend").hidden = !colours && arrowSpeed === undefined;
  find("#colour-key").hidden = !colours;
  find("#arrow-key").hidden = arrowSpeed === undefined;
  if (colours) drawColours(colours);
  if (arrowSpeed === undefined) return;
  find<SVGElement>("#arrow-key svg").style.width = `${ARROW_PIXELS}px`;
  find("#arrow-key span").textContent = formatMark(arrowSpeed, FIELDS.velocity.unit);
}
