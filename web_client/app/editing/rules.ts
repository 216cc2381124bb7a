// What a caller may build, and how large.

import { ABILITIES } from "../../client/generated.ts";
import type { SceneObject, World } from "../../client/index.ts";

const DEFAULT_TYPES: SceneObject["type"][] = ["obstacle", "body", "pipe", "attractor"];
// Rounding must not carry a value that was cut to a limit back over it.
const WITHIN = 0.99;

export function mayPut(world: World, ...types: SceneObject["type"][]): boolean {
  const { types: allowed = DEFAULT_TYPES, max_objects } = world.settings.play ?? {};
  const isListed = max_objects !== 0 && types.every((type) => allowed.includes(type));
  const isOfKind = types.every((type) => ABILITIES[world.settings.kind].types.includes(type));
  return isOfKind && world.may("put") && (world.role === "admin" || isListed);
}

export function measures({ settings }: World, measure: string): boolean {
  return ABILITIES[settings.kind].measures.includes(measure);
}

/** Whether its fluid is poured in, and does not fill it. */
export function isPoured({ settings }: World): boolean {
  return ABILITIES[settings.kind].ops.includes("pour");
}

export function isFlat({ settings }: World): boolean {
  return settings.size.length === 2;
}

export function limitOf(world: World, limit: keyof World["limits"]): number {
  return world.role === "admin" ? Infinity : WITHIN * world.limits[limit];
}

/** The side of a cell, or the spacing of the particles. */
export function grainOf({ settings }: World): number {
  if ("spacing" in settings) return settings.spacing;
  const { size, cells } = settings;
  if (!cells) return Math.max(...size) / 512;
  return Math.max(size[0] / cells[0], size[1] / cells[1]);
}

/** A share of the world's shorter side, within what the solver resolves and the rules allow. */
export function radiusOf(world: World, share: number): number {
  const wanted = Math.max(share * Math.min(...world.settings.size), grainOf(world));
  return Math.min(wanted, limitOf(world, "max_radius"));
}

/** Two players who build at once must not choose the same. */
export function freshName(stem: string): string {
  return `${stem}-${Math.random().toString(36).slice(2, 8)}`;
}
