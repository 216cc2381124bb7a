// A figure is a mesh whose animation has been worked out, frame by frame, for every vertex.

import { add, cross, normalize, subtract, type Vec3 } from "../vectors.ts";

/** The frames of one cycle. The last leads back to the first. */
export const FRAMES = 24;

export interface Skin {
  /** Linear red, green and blue for each vertex. */
  colours: Float32Array;
  /** Three vertices for each triangle. */
  corners: Uint32Array;
}

/** It faces +z with its back to +y, as in glTF. It is centred, and its longest extent is 1. */
export interface Figure extends Skin {
  vertexCount: number;
  /** Frame by frame and vertex by vertex: a position, and then a normal. */
  frames: Float32Array;
  /** How far it is rolled in a 2D world, which sees it from above, in radians. */
  lean: number;
}

function normalsOf(positions: Vec3[], corners: Uint32Array): Vec3[] {
  const sums = positions.map((): Vec3 => [0, 0, 0]);
  for (let first = 0; first < corners.length; first += 3) {
    const triangle = [...corners.subarray(first, first + 3)];
    const [a, b, c] = triangle.map((vertex) => positions[vertex]) as [Vec3, Vec3, Vec3];
    const area = cross(subtract(b, a), subtract(c, a));
    for (const vertex of triangle) sums[vertex] = add(sums[vertex] as Vec3, area);
  }
  return sums.map(normalize);
}

/** One box holds all the frames, so that the figure does not pulse as it moves. */
function centreAndScale(frames: Float32Array): void {
  const bounds = [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < frames.length; i += 6) {
      low = Math.min(low, frames[i] as number);
      high = Math.max(high, frames[i] as number);
    }
    return { middle: (low + high) / 2, extent: high - low };
  });
  const longest = Math.max(...bounds.map(({ extent }) => extent));
  if (!Number.isFinite(longest)) throw new Error("some of its vertices are not finite numbers");
  if (longest === 0) throw new Error("all of its vertices are at one point");
  bounds.forEach(({ middle }, axis) => {
    for (let i = axis; i < frames.length; i += 6)
      frames[i] = ((frames[i] as number) - middle) / longest;
  });
}

/** `pose` gives every vertex at a phase from 0 up to 1. It is called in the order of the frames. */
export function bake(skin: Skin, pose: (phase: number) => Vec3[], lean = 0): Figure {
  const { colours, corners } = skin;
  const vertexCount = colours.length / 3;
  const frames = new Float32Array(6 * FRAMES * vertexCount);
  for (let frame = 0; frame < FRAMES; frame++) {
    const positions = pose(frame / FRAMES);
    normalsOf(positions, corners).forEach((normal, vertex) => {
      const at = 6 * (frame * vertexCount + vertex);
      frames.set(positions[vertex] as Vec3, at);
      frames.set(normal, at + 3);
    });
  }
  centreAndScale(frames);
  return { colours, corners, vertexCount, frames, lean };
}
