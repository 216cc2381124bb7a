import type { Look } from "../client/index.ts";

/** How dye is drawn where a scene does not say. */
export const DEFAULT_LOOK: Required<
  Pick<Look, "background" | "glow" | "rays" | "ripple" | "ramp">
> = {
  background: [0, 0, 0],
  glow: 0.6,
  rays: 0.3,
  ripple: 0.5,
  ramp: [],
};
