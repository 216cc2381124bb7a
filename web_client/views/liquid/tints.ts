// The colour of each particle: its dye, or one of its numbers through a colour map.

import type { Color, ParticleField, Picture } from "../../client/index.ts";
import { toLinear } from "../colours.ts";
import { COLOUR_MAPS, type FieldStyle, type Scale } from "../fields.ts";
import { SteadyRange } from "../range.ts";
import { clamp } from "../vectors.ts";
import type { Tank } from "./tank.ts";

const MAP_STEPS = 255;

/** How each view of a liquid is shown, and the field that it is made from. */
export const LIQUID_FIELDS = {
  dye: { label: "Water", unit: "", form: "colour", source: "dye" },
  speed: { label: "Speed", unit: "m/s", form: "amount", source: "velocity" },
  pressure: { label: "Pressure", unit: "Pa", form: "amount", source: "pressure" },
  density: { label: "Density", unit: "kg/m³", form: "signed", source: "density" },
  neighbors: { label: "Neighbours", unit: "", form: "amount", source: "neighbors" },
} as const satisfies Record<string, FieldStyle & { source: ParticleField }>;

export type LiquidField = keyof typeof LIQUID_FIELDS;

export interface Tinting {
  /** Linear red, green and blue for each particle, each at most 1. */
  tints: Float32Array;
  /** What they mean. Dye has none. */
  scale?: Scale;
}

function throughRamp(ramp: Color[], ink: number): Color {
  const place = clamp(ink, 0, 1) * (ramp.length - 1);
  const [low, high] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]] as [Color, Color];
  return low.map((from, i) => from + (place % 1) * ((high[i] as number) - from)) as Color;
}

/** Dye past 1 keeps its hue. */
function dyeTints(dye: Float32Array, ramp: Color[]): Float32Array {
  const tints = dye.slice();
  const read = (at: number) => tints[at] as number;
  for (let at = 0; at < tints.length; at += 3) {
    if (ramp.length > 0) tints.set(throughRamp(ramp, read(at) + read(at + 1) + read(at + 2)), at);
    const peak = Math.max(read(at), read(at + 1), read(at + 2), 1);
    for (let i = at; i < at + 3; i++) tints[i] = Math.max(read(i) / peak, 0);
  }
  return tints;
}

function sizes(vectors: Float32Array, dimensions: number): Float32Array {
  return new Float32Array(vectors.length / dimensions).map((_, i) =>
    Math.hypot(...vectors.subarray(dimensions * i, dimensions * (i + 1))),
  );
}

/** Colours the pictures of one view, on a scale that follows them. */
export class Tinter {
  #range = new SteadyRange();
  #last?: Pick<Picture, "epoch" | "tick">;

  constructor(readonly field: LiquidField) {}

  /** Gives nothing for a picture without the field, such as one from before it was chosen. */
  tint(picture: Picture, tank: Tank): Tinting | undefined {
    const style = LIQUID_FIELDS[this.field];
    const raw = picture.values[style.source];
    if (!raw) return undefined;
    if (style.form === "colour") return { tints: dyeTints(raw, tank.ramp) };

    const middle = this.field === "density" ? tank.density : 0;
    const values =
      this.field === "speed" ? sizes(raw, picture.dimensions) : raw.map((v) => v - middle);
    // The surface is far thinner than the floor is dense, and would leave no colours for the rest.
    const limit = this.#follow(
      values.map((value) => Math.max(value, 0)),
      picture,
      tank,
    );
    const palette = Array.from({ length: 2 * MAP_STEPS + 1 }, (_, step) =>
      toLinear(COLOUR_MAPS[style.form](step / MAP_STEPS - 1, 0)),
    );
    const tints = new Float32Array(3 * values.length);
    values.forEach((value, i) => {
      tints.set(palette[Math.round(MAP_STEPS * (1 + clamp(value / limit, -1, 1)))] ?? [], 3 * i);
    });
    return { tints, scale: { ...style, limit, middle } };
  }

  #follow(values: Float32Array, { epoch, tick }: Picture, { tickRate }: Tank): number {
    const last = this.#last;
    const carriesOn = last?.epoch === epoch && last.tick <= tick;
    if (!carriesOn) this.#range = new SteadyRange();
    this.#range.follow(values, 1, carriesOn ? (tick - last.tick) / tickRate : 0);
    this.#last = { epoch, tick };
    return this.#range.limit;
  }
}
