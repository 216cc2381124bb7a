// What the colour of a pipe world's liquid shows, and through which colours.

import type { Look } from "../../client/index.ts";
import { FIELDS, type FieldStyle, type Scale } from "../fields.ts";

export type Colouring = NonNullable<Look["ramp_by"]>;

/** In the order that the shaders number them. */
export const COLOURINGS: Record<Colouring, FieldStyle> = {
  dye: FIELDS.dye,
  speed: { label: "Speed", unit: "m/s", form: "amount" },
  pressure: { ...FIELDS.pressure, form: "amount" },
};

const INK: Scale = { label: "Concentration", unit: "", form: "amount", middle: 0, limit: 1 };

/** A look's ramp belongs to one colouring, and the others go without. */
export function lookFor(colouring: Colouring, { ramp, ramp_by = "dye", ...rest }: Look): Look {
  return ramp && colouring === ramp_by ? { ...rest, ramp } : rest;
}

/** Dye in its own colours has none. */
export function scaleOf(
  colouring: Colouring,
  look: Look,
  limit: number,
  isSigned: boolean,
): Scale | undefined {
  const { ramp } = lookFor(colouring, look);
  if (colouring === "dye") return ramp && { ...INK, ramp };
  return { ...COLOURINGS[colouring], form: isSigned ? "signed" : "amount", middle: 0, limit, ramp };
}
