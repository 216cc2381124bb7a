// The triangles of a 3D scene's shapes.

import type { Box } from "../../client/index.ts";
import { readDataUrl } from "../data-url.ts";
import { type Placement, toPlacement } from "../placement.ts";
import type { Shape } from "../shapes.ts";
import {
  add,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  toVec3,
  type Vec3,
} from "../vectors.ts";
import { type IndexedMesh, parseObj } from "./obj.ts";

// The solver thickens what is thinner than this many spacings.
const THINNEST = 1.4;
const [MERIDIANS, RINGS_TO_POLE] = [32, 8];
// Faces that meet at less than this angle are shaded as one curved surface.
const CREASE_COSINE = Math.cos(0.6);

export interface Mesh {
  /** Three for each triangle, from the shape's centre, before it is turned. */
  corners: Vec3[];
  normals: Vec3[];
  /** No corner is farther from the centre. */
  reach: number;
  /** The middle of the box around the shape as drawn. */
  center: Vec3;
}

function boxMesh({ min, max }: Box, thinnest: number): IndexedMesh {
  const middle = scale(add(toVec3(min), toVec3(max)), 0.5);
  const extents = subtract(toVec3(max), toVec3(min)).map((extent) => Math.max(extent, thinnest));
  const corner = (bits: number) =>
    add(middle, extents.map((extent, axis) => extent * (((bits >> axis) & 1) - 0.5)) as Vec3);
  const sides = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ] as const;
  return {
    vertices: Array.from({ length: 8 }, (_, bits) => corner(bits)),
    faces: sides.flatMap(([a, b, c, d]): IndexedMesh["faces"] => [
      [a, b, c],
      [a, c, d],
    ]),
  };
}

/** With no length it is a ball. */
function capsuleMesh(from: Vec3, to: Vec3, radius: number): IndexedMesh {
  const along = length(subtract(to, from)) > 0 ? normalize(subtract(to, from)) : toVec3([0, 1]);
  const aside = normalize(cross(along, Math.abs(along[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  const { vertices, faces }: IndexedMesh = { vertices: [], faces: [] };
  for (let ring = 0; ring < 2 * (RINGS_TO_POLE + 1); ring++) {
    const isSecondCap = ring > RINGS_TO_POLE;
    const latitude = ((ring - Number(isSecondCap)) / RINGS_TO_POLE - 1) * (Math.PI / 2);
    const middle = add(isSecondCap ? to : from, scale(along, radius * Math.sin(latitude)));
    for (let meridian = 0; meridian < MERIDIANS; meridian++) {
      const angle = (2 * Math.PI * meridian) / MERIDIANS;
      const out = add(scale(aside, Math.cos(angle)), scale(cross(along, aside), Math.sin(angle)));
      vertices.push(add(middle, scale(out, radius * Math.cos(latitude))));
      if (ring === 0) continue;
      const here = ring * MERIDIANS + meridian;
      const next = ring * MERIDIANS + ((meridian + 1) % MERIDIANS);
      faces.push([here - MERIDIANS, next - MERIDIANS, next], [here - MERIDIANS, next, here]);
    }
  }
  return { vertices, faces };
}

function parts(shape: Shape, thinnest: number): IndexedMesh[] {
  const { point, box, line, mesh } = shape;
  if (box) return [boxMesh(box, thinnest)];
  if (mesh) {
    const { vertices, faces } = parseObj(new TextDecoder().decode(readDataUrl(mesh)));
    return [{ vertices: vertices.map((vertex) => scale(vertex, shape.scale ?? 1)), faces }];
  }
  const ball = shape.sphere ?? shape.circle;
  const radius = Math.max(ball?.radius ?? (line?.width ?? 0) / 2, thinnest / 2);
  const points = (line?.points ?? [ball?.center ?? point ?? [0, 0]]).map(toVec3);
  const starts = line ? points.slice(0, -1) : points;
  return starts.map((from, i) => capsuleMesh(from, points[i + 1] ?? from, radius));
}

/** One for each corner of each face. */
function cornerNormals({ vertices, faces }: IndexedMesh): Vec3[] {
  const faceNormals = faces.map((face) => {
    const [a, b, c] = face.map((index) => vertices[index]) as [Vec3, Vec3, Vec3];
    return normalize(cross(subtract(b, a), subtract(c, a)));
  });
  const around = vertices.map((): Vec3[] => []);
  faces.forEach((face, i) => {
    // A few faces say enough of a vertex, and the hub of a large fan would take long.
    for (const index of face)
      if ((around[index]?.length ?? 0) < 32) around[index]?.push(faceNormals[i] as Vec3);
  });
  return faces.flatMap((face, i) => {
    const own = faceNormals[i] as Vec3;
    const isSmooth = (other: Vec3) => dot(own, other) > CREASE_COSINE;
    return face.map((index) =>
      normalize((around[index] ?? []).filter(isSmooth).reduce(add, scale(own, 0.01))),
    );
  });
}

function middleOf(points: Vec3[]): Vec3 {
  const extreme = (pick: (a: number, b: number) => number) =>
    points.reduce(
      (a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])],
      points[0] ?? [0, 0, 0],
    );
  return scale(add(extreme(Math.min), extreme(Math.max)), 0.5);
}

export function meshOf(shape: Shape, spacing: number): Mesh {
  const pieces = parts(shape, THINNEST * spacing);
  const drawn = pieces.flatMap(({ vertices, faces }) =>
    faces.flat().map((index) => vertices[index] as Vec3),
  );
  const center = middleOf(drawn);
  const corners = drawn.map((corner) => subtract(corner, center));
  const reach = corners.reduce((most, corner) => Math.max(most, length(corner)), 0);
  return { corners, normals: pieces.flatMap(cornerNormals), reach, center };
}

/** Where the scene puts a shape. */
export function restingPlacement({ position, rotation = 0 }: Shape, { center }: Mesh): Placement {
  return toPlacement({ position: position ?? center, rotation });
}

/** The meshes of a world's objects. One is built again only when its shape changes. */
export class Meshes {
  readonly #known = new Map<string, { key: string; file?: string; mesh: Mesh }>();

  get(name: string, shape: Shape, spacing: number): Mesh {
    const { point, circle, sphere, box, line, scale, mesh: file } = shape;
    const key = JSON.stringify([point, circle, sphere, box, line, scale, spacing]);
    const known = this.#known.get(name);
    if (known?.key === key && known.file === file) return known.mesh;
    const mesh = meshOf(shape, spacing);
    this.#known.set(name, { key, file, mesh });
    return mesh;
  }

  /** Forgets the objects that are gone. */
  keep(objects: Map<string, unknown>): void {
    for (const name of this.#known.keys()) if (!objects.has(name)) this.#known.delete(name);
  }
}
