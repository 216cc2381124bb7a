import type { Picture } from "../../client/index.ts";
import type { Placements } from "../placement.ts";
import type { Uniforms } from "../program.ts";
import type { Cloud } from "./cloud.ts";
import type { Tank } from "./tank.ts";

/** All that one paint of a liquid shows. */
export interface Shot {
  tank: Tank;
  picture: Picture;
  cloud: Cloud;
  placements: Placements;
  /** `tank`, `spacing`, `background`, `time`, `share` and `levels`, for any shader. */
  uniforms: Uniforms;
  /** A surface, and not the bare particles. */
  showsWater: boolean;
  showsBoundary: boolean;
}

/** Paints a liquid to the canvas. It owns what lives in a context, so it is lost along with that. */
export interface Painter {
  paint(shot: Shot): void;
}
