import type { Pose } from "../client/index.ts";
import {
  add,
  mixQuaternions,
  type Quaternion,
  rotate,
  scale,
  toQuaternion,
  toVec3,
  type Vec3,
} from "./vectors.ts";

/** A pose in the one form that serves 2D and 3D. A 2D world lies at z = 0, and turns about z. */
export interface Placement {
  position: Vec3;
  quaternion: Quaternion;
}

/** By the name of the object. One that is left out is where the scene puts it. */
export type Placements = Map<string, Placement>;

export function toPlacement({ position, rotation }: Pose): Placement {
  return { position: toVec3(position), quaternion: toQuaternion(rotation) };
}

export function toPlacements(poses: Iterable<[string, Pose]>): Placements {
  return new Map([...poses].map(([name, pose]) => [name, toPlacement(pose)]));
}

/** The angle of a placement in a 2D world. */
export function angleOf({ quaternion: [, , z, w] }: Placement): number {
  return 2 * Math.atan2(z, w);
}

/** Where a point of a shape is, that is given from the shape's centre. */
export function toWorld({ position, quaternion }: Placement, local: Vec3): Vec3 {
  return add(position, rotate(local, quaternion));
}

export function mixPlacements(from: Placements, to: Placements, share: number): Placements {
  const mix = (start: Placement, end: Placement): Placement => ({
    position: add(scale(start.position, 1 - share), scale(end.position, share)),
    quaternion: mixQuaternions(start.quaternion, end.quaternion, share),
  });
  return new Map([...to].map(([name, end]) => [name, mix(from.get(name) ?? end, end)]));
}
