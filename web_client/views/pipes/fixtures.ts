// What the picture of a pipe world needs to know of its fittings.

import type { Fitting, Pose, Tank, World } from "../../client/index.ts";
import { restingPose, type Shape, shapeReach } from "../shapes.ts";
import { clamp, toVec2, type Vec2 } from "../vectors.ts";

/** The box around a shape. */
export interface Bounds {
  center: Vec2;
  reach: Vec2;
}

export interface Vessel extends Bounds {
  outline: "box" | "circle" | "other";
  /** Its level, as a share of its height. */
  share: number;
}

/** Where liquid is churned up. */
export interface Spout extends Bounds {
  /** From 0 to 1. */
  vigour: number;
}

export interface Fixtures {
  tanks: Vessel[];
  outlets: Spout[];
  throttles: Spout[];
}

function boundsOf(shape: Shape, size: Vec2, { position, rotation }: Pose): Bounds {
  const angle = typeof rotation === "number" ? rotation : 0;
  return {
    center: toVec2(position),
    reach: [shapeReach(shape, size, angle, [1, 0]), shapeReach(shape, size, angle, [0, 1])],
  };
}

function outlineOf({ box, circle, sphere }: Tank, { rotation }: Pose): Vessel["outline"] {
  if (circle || sphere) return "circle";
  return box && !rotation ? "box" : "other";
}

export function fullness({ height = 1 }: Tank, level: number): number {
  return clamp(level / height, 0, 1);
}

/** `poses` are of what is not where the scene puts it. */
export function findFixtures(
  world: World,
  fittings: Map<string, Fitting>,
  poses: Map<string, Pose>,
): Fixtures {
  const size = toVec2(world.settings.size);
  const greatest = Math.max(1e-12, ...[...fittings.values()].map(({ flow = 0 }) => Math.abs(flow)));
  const found: Fixtures = { tanks: [], outlets: [], throttles: [] };
  for (const [name, object] of world.objects) {
    if (object.type !== "tank" && object.type !== "outlet" && object.type !== "valve") continue;
    const pose = poses.get(name) ?? restingPose(object, size);
    const bounds = boundsOf(object, size, pose);
    const { flow = 0, level } = fittings.get(name) ?? {};
    const vigour = Math.sqrt(Math.abs(flow) / greatest);
    if (object.type === "tank") {
      const share = fullness(object, level ?? object.level ?? 0);
      found.tanks.push({ ...bounds, outline: outlineOf(object, pose), share });
    } else if (object.type === "outlet" && flow > 0) {
      found.outlets.push({ ...bounds, vigour });
    } else if (object.type === "valve" && (object.opening ?? 1) < 1 && flow !== 0) {
      found.throttles.push({ ...bounds, vigour });
    }
  }
  return found;
}
