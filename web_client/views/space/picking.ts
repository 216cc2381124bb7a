// What a ray meets. Each function gives the distance along it, or Infinity for a miss.

import type { Placement } from "../placement.ts";
import { add, cross, dot, invert, rotate, scale, subtract, type Vec3 } from "../vectors.ts";
import type { Mesh } from "./meshes.ts";

export interface Ray {
  origin: Vec3;
  /** A unit vector. */
  direction: Vec3;
}

export function along({ origin, direction }: Ray, distance: number): Vec3 {
  return add(origin, scale(direction, distance));
}

export function meetPlane({ origin, direction }: Ray, point: Vec3, normal: Vec3): number {
  const distance = dot(subtract(point, origin), normal) / dot(direction, normal);
  return distance > 0 ? distance : Infinity;
}

/** Halfway between where it enters the box from the origin to `size`, and where it leaves. */
export function meetMiddleOfBox({ origin, direction }: Ray, size: Vec3): number {
  let [enters, leaves] = [0, Infinity];
  for (const axis of [0, 1, 2] as const) {
    const sides = [0, size[axis]].map((side) => (side - origin[axis]) / direction[axis]);
    enters = Math.max(enters, Math.min(...sides));
    leaves = Math.min(leaves, Math.max(...sides));
  }
  return enters <= leaves ? (enters + leaves) / 2 : Infinity;
}

/** The depth of the nearest of some balls. `centers` has three numbers for each. */
export function meetBalls(ray: Ray, centers: Float32Array, radius: number): number {
  const [originX, originY, originZ] = ray.origin;
  const [wayX, wayY, wayZ] = ray.direction;
  let nearest = Infinity;
  for (let i = 0; i < centers.length; i += 3) {
    const x = (centers[i] as number) - originX;
    const y = (centers[i + 1] as number) - originY;
    const z = (centers[i + 2] as number) - originZ;
    const ahead = x * wayX + y * wayY + z * wayZ;
    const isMet = x * x + y * y + z * z - ahead * ahead < radius * radius;
    if (isMet && ahead > 0 && ahead < nearest) nearest = ahead;
  }
  return nearest;
}

// By Cramer's rule, after Möller and Trumbore (1997).
function meetTriangle({ origin, direction }: Ray, a: Vec3, b: Vec3, c: Vec3): number {
  const [first, second, offset] = [subtract(b, a), subtract(c, a), subtract(origin, a)];
  const [p, q] = [cross(direction, second), cross(offset, first)];
  const volume = dot(first, p);
  const [u, v] = [dot(offset, p) / volume, dot(direction, q) / volume];
  const distance = dot(second, q) / volume;
  return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : Infinity;
}

export function meetMesh(ray: Ray, { corners, reach }: Mesh, placement: Placement): number {
  const back = invert(placement.quaternion);
  const origin = rotate(subtract(ray.origin, placement.position), back);
  const direction = rotate(ray.direction, back);
  if (dot(origin, origin) - dot(origin, direction) ** 2 > reach * reach) return Infinity;
  let nearest = Infinity;
  for (let i = 0; i < corners.length; i += 3) {
    const triangle = corners.slice(i, i + 3) as [Vec3, Vec3, Vec3];
    nearest = Math.min(nearest, meetTriangle({ origin, direction }, ...triangle));
  }
  return nearest;
}
