import type { Color, SwarmScene, World } from "../../client/index.ts";
import { toVec3, type Vec3 } from "../vectors.ts";

const DEFAULTS = { speed: 1, life: 5, variation: 0, glow: 0.6 };
// Of the distance between individuals that are spread evenly.
const FIGURE_LENGTH = 0.5;
// Of the longest side. No shape is drawn thinner than about this.
const GRAIN = 1 / 512;

export type Species = "spark" | "fish" | "bird";

// biome-ignore format: a row is a colour
const LOOKS: Record<Species, { background: Color; ramp: Color[] }> = {
  spark: {
    background: [0.001, 0.001, 0.004],
    ramp: [[1.5, 1, 0.45], [1.5, 0.42, 0.06], [1, 0.07, 0.22], [0.3, 0.06, 0.9], [0.03, 0.3, 1.1], [0.02, 0.55, 0.8]],
  },
  fish: {
    background: [0.004, 0.045, 0.085],
    ramp: [[0.45, 0.8, 1.2], [1, 1, 1], [1.2, 0.95, 0.6]],
  },
  bird: {
    background: [0.05, 0.09, 0.22],
    ramp: [[0.7, 0.8, 1], [1, 1, 1], [1.15, 0.95, 0.8]],
  },
};

/** What drawing needs of a swarm world's settings. */
export interface Habitat {
  /** A 2D world has no depth. */
  size: Vec3;
  isFlat: boolean;
  grain: number;
  count: number;
  species: Species;
  figureLength: number;
  tickRate: number;
  speed: number;
  life: number;
  variation: number;
  background: Color;
  ramp: Color[];
  glow: number;
}

export function readHabitat(world: World): Habitat {
  const { size, count, behavior, params, look = {} } = world.settings as SwarmScene;
  const { speed, life, variation } = { ...DEFAULTS, ...params };
  const species = behavior === "boids" ? (look.figure ?? "fish") : "spark";
  const room = (size as number[]).reduce((product, side) => product * side) / count;
  const gap = Math.min(room ** (1 / size.length), Math.min(...size) / 8);
  return {
    size: toVec3(size),
    isFlat: size.length === 2,
    grain: GRAIN * Math.max(...size),
    count,
    species,
    figureLength: look.figure_length ?? FIGURE_LENGTH * gap,
    tickRate: world.tickRate,
    speed,
    life,
    variation,
    background: look.background ?? LOOKS[species].background,
    ramp: look.ramp ?? LOOKS[species].ramp,
    glow: look.glow ?? DEFAULTS.glow,
  };
}
