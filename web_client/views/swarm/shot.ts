import type { Cells } from "../../client/index.ts";
import type { Figure } from "../figures/figure.ts";
import packing from "../shaders/dye.glsl";
import stage from "../shaders/swarm/stage.glsl";
import camera from "../shaders/tank/camera.glsl";
import type { Camera } from "../space/camera.ts";
import type { Crowd } from "./crowd.ts";
import type { Habitat } from "./habitat.ts";
import type { Cast } from "./props.ts";

/** What a swarm's vertex shaders start with, and its fragment shaders. */
export const STAGE = camera + stage;
export const LIGHT = packing + STAGE;

/** All that one paint of a swarm shows. */
export interface Shot {
  habitat: Habitat;
  camera: Camera;
  cast: Cast;
  crowd?: Crowd;
  /** How far the crowd is on its way, from 0 to 1. */
  share: number;
  /** The world's time. */
  seconds: number;
  map?: Cells;
  /** Replaces the species' own. */
  figure?: Figure;
}
