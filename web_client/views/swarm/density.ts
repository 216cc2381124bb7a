import type { Color } from "../../client/index.ts";
import type { Scale } from "../fields.ts";
import type { Habitat } from "./habitat.ts";

export const DENSITY = { label: "Density", unit: "× even" };
const LIMIT = 20;
const STEPS = 40;
const MOST_BANDS = 6;

/** As `density_light` in shaders/swarm/backdrop.glsl has it, for a map that is shown alone. */
function brightness(density: number, { species }: Habitat): number {
  if (species !== "spark") return (1.6 * density) / (density + 8);
  return (0.16 * density) / Math.sqrt(1 + 0.03 * density);
}

/** How each of the swarm's tints brightens with its density. */
export function densityScale(habitat: Habitat): Scale {
  const { background, ramp } = habitat;
  const gains = Array.from({ length: STEPS + 1 }, (_, i) =>
    brightness((LIMIT * i) / STEPS, habitat),
  );
  const stride = Math.ceil(ramp.length / MOST_BANDS);
  const tints = ramp.filter((_, i) => i % stride === 0);
  const bands = tints.map((tint) =>
    gains.map((gain) => tint.map((c, i) => gain * c + (background[i] as number)) as Color),
  );
  return { ...DENSITY, form: "amount", middle: 0, limit: LIMIT, bands };
}
