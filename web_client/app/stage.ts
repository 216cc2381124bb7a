// The stage fills the window and takes its pointers. In its middle is the picture: the canvas, and
// the drawing over it.

import type { Vec2 } from "../views/vectors.ts";
import { find } from "./dom.ts";

export const stage = find("#stage");

export function windowSize(): Vec2 {
  return [stage.clientWidth, stage.clientHeight];
}

/** All in pixels. `middle` is how far down the window its centre is. */
export function sizePicture(
  [width, height]: Vec2,
  { cell = 0, isTurned = false, middle = height / 2 } = {},
): void {
  const picture = find("#picture");
  picture.style.top = `${middle}px`;
  picture.style.width = `${width}px`;
  picture.style.height = `${height}px`;
  picture.style.setProperty("--cell", `${cell}px`);
  picture.classList.toggle("turned", isTurned);
  find("#drawing").setAttribute("viewBox", `0 ${-height} ${width} ${height}`);
}

/** The picture shows the solver's own solids, which the drawing is then not to hide. */
export function uncoverSolids(isUncovered: boolean): void {
  stage.classList.toggle("shows-solids", isUncovered);
}

/** Says what a drag does. `mayPlay` is whether it changes the world. */
export function showHint(text: string, mayPlay: boolean): void {
  find("#hint").textContent = text;
  document.body.classList.toggle("may-stir", mayPlay);
}
