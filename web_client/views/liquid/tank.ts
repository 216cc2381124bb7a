import type { Color, LiquidScene, SceneObject, World } from "../../client/index.ts";
import { toVec3, type Vec3 } from "../vectors.ts";

const DEFAULTS = { density: 1000 };
const OBSTACLE: Color = [0.1, 0.125, 0.22];
const GATE: Color = [0.85, 0.5, 0.09];
const SINKER: Color = [0.2, 0.21, 0.25];
const FLOATERS: Color[] = [
  [0.9, 0.1, 0.06],
  [0.95, 0.52, 0.06],
  [0.85, 0.08, 0.32],
  [0.12, 0.6, 0.2],
  [0.42, 0.16, 0.85],
];

/** What drawing needs of a liquid world's settings. */
export interface Tank {
  /** A 2D tank has no depth. */
  size: Vec3;
  spacing: number;
  tickRate: number;
  /** Of the liquid at rest. */
  density: number;
  background: Color;
  ramp: Color[];
}

export function readTank(world: World): Tank {
  const { size, spacing, params, look } = world.settings as LiquidScene;
  return {
    size: toVec3(size),
    spacing,
    tickRate: world.tickRate,
    density: params?.density ?? DEFAULTS.density,
    background: look?.background ?? [0, 0, 0],
    ramp: look?.ramp ?? [],
  };
}

export type SolidObject = Extract<SceneObject, { type: "obstacle" | "gate" | "body" }>;

/** The solids, each with a linear colour. What floats is bright, and what sinks is steel. */
export function paintSolids(world: World): { name: string; object: SolidObject; paint: Color }[] {
  const { density } = readTank(world);
  let floaters = 0;
  return [...world.objects].flatMap(([name, object]) => {
    if (object.type === "obstacle") return { name, object: object as SolidObject, paint: OBSTACLE };
    if (object.type === "gate") return { name, object, paint: GATE };
    if (object.type !== "body") return [];
    const paint = object.density > density ? SINKER : FLOATERS[floaters++ % FLOATERS.length];
    return { name, object, paint: paint as Color };
  });
}
