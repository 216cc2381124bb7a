import type { World } from "../client/index.ts";
import { hasShape, restingPose, shapeReach } from "../views/shapes.ts";
import type { Vec2 } from "../views/vectors.ts";

/**
 * How far from its middle a 2D world must stay in view, along each axis. Only the scene's own
 * objects count, so that the picture does not change its size as players build.
 */
export function essentialReach({ settings, objects, owners }: World): Vec2 {
  const { size } = settings;
  if ("mask" in settings && !("flow_map" in settings)) return [size[0] / 2, size[1] / 2];
  const reach: Vec2 = [0, 0];
  for (const [name, object] of objects) {
    if (owners.has(name) || !hasShape(object)) continue;
    if (object.type === "trigger" || object.type === "fill" || object.type === "attractor")
      continue;
    const { position, rotation } = restingPose(object, size);
    const angle = typeof rotation === "number" ? rotation : 0;
    for (const axis of [0, 1] as const) {
      const extent = shapeReach(object, size, angle, axis === 0 ? [1, 0] : [0, 1]);
      reach[axis] = Math.max(reach[axis], Math.abs(position[axis] - size[axis] / 2) + extent);
    }
  }
  return reach;
}
