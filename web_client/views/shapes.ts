import type { Point, Probe } from "../client/index.ts";

type Shape = Pick<Probe, "point" | "circle" | "box" | "rotation">;

/** A point is drawn as a circle of this size. */
export const POINT_RADIUS_PIXELS = 12;

export function shapeCenter({ point, circle, box }: Shape): Point {
  if (box) return [(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2];
  return circle?.center ?? point ?? [0, 0];
}

/** How far a shape reaches from its centre, along x and along y. */
export function shapeReach({ circle, box, rotation = 0 }: Shape): Point {
  if (!box) return [circle?.radius ?? 0, circle?.radius ?? 0];
  const [x, y] = [(box.max[0] - box.min[0]) / 2, (box.max[1] - box.min[1]) / 2];
  const [cos, sin] = [Math.abs(Math.cos(rotation)), Math.abs(Math.sin(rotation))];
  return [x * cos + y * sin, x * sin + y * cos];
}

/** A shape's outline as an SVG path, in pixels from the world's origin with y up. */
export function shapePath(shape: Shape, pixelsPerMetre: number): string {
  const [x, y] = shapeCenter(shape);
  const at = (dx: number, dy: number) => `${x * pixelsPerMetre + dx},${y * pixelsPerMetre + dy}`;
  if (!shape.box) {
    const r = shape.circle ? shape.circle.radius * pixelsPerMetre : POINT_RADIUS_PIXELS;
    const halfTurn = `A${r},${r} 0 0 0`;
    return `M${at(0, r)} ${halfTurn} ${at(0, -r)} ${halfTurn} ${at(0, r)}Z`;
  }
  const { min, max } = shape.box;
  const cos = Math.cos(shape.rotation ?? 0) * pixelsPerMetre;
  const sin = Math.sin(shape.rotation ?? 0) * pixelsPerMetre;
  // Clockwise like the circle, or the two would cancel where they overlap in one path.
  const corners: Point[] = [min, [min[0], max[1]], max, [max[0], min[1]]];
  const turned = corners.map(([cornerX, cornerY]) => {
    const [dx, dy] = [cornerX - x, cornerY - y];
    return at(dx * cos - dy * sin, dx * sin + dy * cos);
  });
  return `M${turned.join(" ")}Z`;
}
