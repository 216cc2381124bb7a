// The geometry of a 2D scene's shapes. `size` is the world's, which an image is stretched over.

import type { Obstacle, Point, Pose, SceneObject } from "../client/index.ts";

export type Shape = Omit<Obstacle, "type">;

const SHAPE_KEYS = ["point", "circle", "sphere", "box", "line", "polygon", "image", "mesh"];

export function hasShape(object: SceneObject): boolean {
  return SHAPE_KEYS.some((key) => key in object);
}

function boxCorners([x0, y0]: Point, [x1, y1]: Point): Point[] {
  return [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ];
}

/** A shape lies within its `thickness` of the hull of these points. */
function corners({ point, circle, sphere, box, line, polygon }: Shape, size: Point): Point[] {
  const center = point ?? (circle ?? sphere)?.center;
  if (center) return [center];
  return line?.points ?? polygon ?? boxCorners(box?.min ?? [0, 0], box?.max ?? size);
}

function thickness({ circle, sphere, line }: Shape): number {
  return (circle ?? sphere)?.radius ?? (line?.width ?? 0) / 2;
}

/** The middle of the box around a shape, before its `position` and `rotation`. */
function drawnCenter(shape: Shape, size: Point): Point {
  const middle = (axis: 0 | 1) => {
    const along = corners(shape, size).map((corner) => corner[axis]);
    return (Math.min(...along) + Math.max(...along)) / 2;
  };
  return [middle(0), middle(1)];
}

/** Where the scene puts a shape. */
export function restingPose(shape: Shape, size: Point): Pose {
  return { position: shape.position ?? drawnCenter(shape, size), rotation: shape.rotation ?? 0 };
}

/** A shape's corners, or its centre if it is round, after its `position` and `rotation`. */
export function placedCorners(shape: Shape, size: Point): [x: number, y: number][] {
  const [centerX, centerY] = drawnCenter(shape, size);
  const { position, rotation } = restingPose(shape, size);
  const angle = typeof rotation === "number" ? rotation : 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return corners(shape, size).map(([x, y]) => [
    position[0] + (x - centerX) * cos - (y - centerY) * sin,
    position[1] + (x - centerX) * sin + (y - centerY) * cos,
  ]);
}

/** How far a turned shape reaches from its centre, along a unit vector. */
export function shapeReach(shape: Shape, size: Point, rotation: number, [dx, dy]: Point): number {
  const [centerX, centerY] = drawnCenter(shape, size);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const reaches = corners(shape, size).map(
    ([x, y]) => (x - centerX) * (dx * cos + dy * sin) + (y - centerY) * (dy * cos - dx * sin),
  );
  return Math.max(...reaches) + thickness(shape);
}

const write = ([x, y]: Point) => `${x.toFixed(2)},${y.toFixed(2)}`;

function loopPath(points: Point[]): string {
  return `M${points.map(write).join(" ")}Z`;
}

/** Always anticlockwise, so that those that overlap add up. With no length it is a circle. */
function capsulePath(from: Point, to: Point, radius: number): string {
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const beside = ([x, y]: Point, side: number) =>
    write([x - side * radius * Math.sin(heading), y + side * radius * Math.cos(heading)]);
  const cap = `A${radius},${radius} 0 0 1 `;
  return `M${beside(from, -1)} ${beside(to, -1)}${cap}${beside(to, 1)}L${beside(from, 1)}${cap}${beside(from, -1)}Z`;
}

export interface PathOptions {
  size: Point;
  pixelsPerMetre: number;
  /** The radius of a point, in pixels. */
  pointRadius: number;
  /** The outline of its image, in shares of the image's width and height. */
  loops: Point[][];
}

/** A shape's outline as an SVG path, in pixels from its centre with y up, and not yet turned. */
export function shapePath(shape: Shape, options: PathOptions): string {
  const { size, pixelsPerMetre, pointRadius, loops } = options;
  const [centerX, centerY] = drawnCenter(shape, size);
  const toPixels = ([x, y]: Point): Point => [
    (x - centerX) * pixelsPerMetre,
    (y - centerY) * pixelsPerMetre,
  ];
  if (shape.image) {
    const stretch = ([x, y]: Point) => toPixels([x * size[0], y * size[1]]);
    return loops.map((loop) => loopPath(loop.map(stretch))).join("");
  }
  const points = corners(shape, size).map(toPixels);
  if (shape.box || shape.polygon) return loopPath(points);
  const radius = shape.point ? pointRadius : thickness(shape) * pixelsPerMetre;
  const starts = shape.line ? points.slice(0, -1) : points;
  return starts.map((from, i) => capsulePath(from, points[i + 1] ?? from, radius)).join("");
}
