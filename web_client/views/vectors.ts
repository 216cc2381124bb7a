// Vectors and rotations. Nothing here changes its arguments.

import type { Point, Rotation } from "../client/index.ts";

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

export const toVec2 = ([x, y]: Point): Vec2 => [x, y];
export const toVec3 = ([x, y, z = 0]: Point): Vec3 => [x, y, z];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (v: Vec3, by: number): Vec3 => [by * v[0], by * v[1], by * v[2]];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (v: Vec3): number => Math.sqrt(dot(v, v));

export const distance = (a: Point, b: Point): number => length(subtract(toVec3(a), toVec3(b)));

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Leaves zero as it is. */
export function normalize(v: Vec3): Vec3 {
  return scale(v, 1 / (length(v) || 1));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The nearest point of the box from the origin to `size`. */
export function clampInto<P extends Point>(point: P, size: Point): P {
  return point.map((value, axis) => clamp(value, 0, size[axis] ?? 0)) as P;
}

/** Of a scene's rotation: an angle about z, or an axis times an angle. */
export function toQuaternion(rotation: Rotation): Quaternion {
  const turn: Vec3 = typeof rotation === "number" ? [0, 0, rotation] : rotation;
  const half = length(turn) / 2;
  return [...scale(normalize(turn), Math.sin(half)), Math.cos(half)];
}

export function rotate(v: Vec3, [x, y, z, w]: Quaternion): Vec3 {
  const axis: Vec3 = [x, y, z];
  return add(v, scale(cross(axis, add(cross(axis, v), scale(v, w))), 2));
}

export function invert([x, y, z, w]: Quaternion): Quaternion {
  return [-x, -y, -z, w];
}

/** Takes the shorter way round. The speed along it is even only for a small turn. */
export function mixQuaternions(from: Quaternion, to: Quaternion, share: number): Quaternion {
  const side = Math.sign(from.reduce((sum, each, i) => sum + each * (to[i] as number), 0)) || 1;
  const mixed = from.map((each, i) => (1 - share) * each + share * side * (to[i] as number));
  const size = Math.hypot(...mixed);
  return mixed.map((each) => each / size) as Quaternion;
}
