import type { FieldValues } from "../field-values.ts";
import type { Vec2 } from "../vectors.ts";

/** The length in CSS pixels of an arrow at the limit of the range. None is longer. */
export const ARROW_PIXELS = 28;
const SPACING_PIXELS = 32;
const SHORTEST_PIXELS = 1.5;

/** Draws a lattice of arrows, on a context whose units are CSS pixels with y up. */
export function drawArrows(
  context: CanvasRenderingContext2D,
  [width, height]: Vec2,
  velocity: FieldValues,
): void {
  const [columns, rows] = [Math.round(width / SPACING_PIXELS), Math.round(height / SPACING_PIXELS)];
  context.beginPath();
  for (let row = 0.5; row < rows; row++) {
    for (let column = 0.5; column < columns; column++) {
      const [u, v] = velocity.vectorAt(column / columns, row / rows);
      const speed = Math.hypot(u, v);
      const length = ARROW_PIXELS * Math.min(speed / velocity.limit, 1);
      if (length < SHORTEST_PIXELS) continue;
      const [x, y] = [(width * column) / columns, (height * row) / rows];
      const at = (ahead: number, aside: number): Vec2 => [
        x + (ahead * u - aside * v) / speed,
        y + (ahead * v + aside * u) / speed,
      ];
      const [tip, barb] = [length / 2, Math.min(0.4 * length, 6)];
      context.moveTo(...at(-tip, 0));
      context.lineTo(...at(tip, 0));
      context.moveTo(...at(tip - barb, 0.55 * barb));
      context.lineTo(...at(tip, 0));
      context.lineTo(...at(tip - barb, -0.55 * barb));
    }
  }
  // A dark edge keeps them clear over bright dye.
  context.strokeStyle = "rgb(0 0 0 / 0.4)";
  context.lineWidth = 3;
  context.stroke();
  context.strokeStyle = "rgb(255 255 255 / 0.9)";
  context.lineWidth = 1.25;
  context.stroke();
}
