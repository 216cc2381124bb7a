// Between linear colours and the text of an `<input type="color">`.

import type { Color } from "../client/index.ts";
import { toLinear, toSrgb } from "../views/colours.ts";

/** One that is brighter than the screen keeps its hue. */
export function toHex(colour: Color): string {
  const peak = Math.max(...colour, 1);
  const bytes = toSrgb(colour.map((each) => each / peak) as Color).map((each) =>
    Math.round(255 * each),
  );
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function fromHex(hex: string): Color {
  const srgb = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return toLinear(srgb as Color).map((each) => Number(each.toPrecision(4))) as Color;
}
