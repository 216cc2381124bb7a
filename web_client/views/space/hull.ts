import type { Vec2 } from "../vectors.ts";

function turnsLeft([ax, ay]: Vec2, [bx, by]: Vec2, [cx, cy]: Vec2): boolean {
  return (bx - ax) * (cy - ay) > (by - ay) * (cx - ax);
}

/** One side of the hull of points that are sorted along x, without its last corner. */
function chain(points: Vec2[]): Vec2[] {
  const kept: Vec2[] = [];
  for (const point of points) {
    while (kept.length > 1 && !turnsLeft(kept.at(-2) as Vec2, kept.at(-1) as Vec2, point))
      kept.pop();
    kept.push(point);
  }
  return kept.slice(0, -1);
}

/** The corners of the convex hull, in order, by Andrew's monotone chain. */
export function convexHull(points: Vec2[]): Vec2[] {
  const sorted = [...points].sort(([ax, ay], [bx, by]) => ax - bx || ay - by);
  return [...chain(sorted), ...chain(sorted.reverse())];
}
