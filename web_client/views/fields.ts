import type { Color } from "../client/index.ts";
import { amountMap, type ColourMap, shareMap, signedMap, vectorMap } from "./colours.ts";

export interface FieldStyle {
  label: string;
  unit: string;
  /** Its values are colours, run from 0 to 1 or from 0 up, lie either side, or have a direction. */
  form: "colour" | "share" | "amount" | "signed" | "vector";
}

/** What the colours of a picture mean. */
export interface Scale extends FieldStyle {
  /** The value at the map's zero. */
  middle: number;
  /** How far from that the map ends. */
  limit: number;
  /** Takes the place of the form's own map, from its low end to its high end. */
  ramp?: Color[];
  /** Several such ramps, where the hue tells something else. They are drawn one above another. */
  bands?: Color[][];
}

/** How each field of a grid world is shown. */
export const FIELDS = {
  dye: { label: "Dye", unit: "", form: "colour" },
  velocity: { label: "Velocity", unit: "m/s", form: "vector" },
  pressure: { label: "Pressure", unit: "Pa", form: "signed" },
  vorticity: { label: "Vorticity", unit: "1/s", form: "signed" },
  divergence: { label: "Divergence", unit: "1/s", form: "signed" },
  solid: { label: "Solid", unit: "", form: "share" },
} as const satisfies Record<string, FieldStyle>;

export type FieldName = keyof typeof FIELDS;

export const COLOUR_MAPS: Record<Exclude<FieldStyle["form"], "colour">, ColourMap> = {
  share: shareMap,
  amount: amountMap,
  signed: signedMap,
  vector: vectorMap,
};

export function isFieldName(name: string): name is FieldName {
  return Object.hasOwn(FIELDS, name);
}

/** What a view shows: one field, and what is drawn over it. */
export interface Layers {
  field: FieldName;
  arrows: boolean;
  tracers: boolean;
}

export function fieldsNeeded({ field, arrows, tracers }: Layers): FieldName[] {
  return (arrows || tracers) && field !== "velocity" ? [field, "velocity"] : [field];
}
