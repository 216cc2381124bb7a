// Turns an image's pixels into the outline of what is inside it.

import type { Vec2 } from "./vectors.ts";

/** RGBA from the top row down, as in `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

// East, north, west and south. With each step goes the pixel on its left, from where it starts.
const HEADINGS = [
  { step: [1, 0], left: [0, 0] },
  { step: [0, 1], left: [-1, 0] },
  { step: [-1, 0], left: [-1, -1] },
  { step: [0, -1], left: [0, -1] },
] as const;

const heading = (turns: number) => HEADINGS[(turns & 3) as 0 | 1 | 2 | 3];

function insideTest({ width, height, data }: Pixels, invert: boolean) {
  return (x: number, y: number): boolean => {
    if (x < 0 || y < 0 || x >= width || y >= height) return false;
    const at = 4 * ((height - 1 - y) * width + x);
    const channel = (index: number) => data[at + index] as number;
    const luma = 0.2126 * channel(0) + 0.7152 * channel(1) + 0.0722 * channel(2);
    return Math.min(luma, channel(3)) >= 127.5 !== invert;
  };
}

/**
 * Follows the edges between the pixels that are inside and those that are not. Returns the corners
 * of each loop, in shares of the width and height with y up. The inside is on a loop's left.
 */
export function traceMask(pixels: Pixels, invert: boolean): Vec2[][] {
  const { width, height } = pixels;
  const isInside = insideTest(pixels, invert);
  const isInsideOnLeft = (x: number, y: number, turns: number) =>
    isInside(x + heading(turns).left[0], y + heading(turns).left[1]);
  // Every loop runs east along the bottom of some pixel.
  const isBottomTraced = new Uint8Array(width * height);

  function follow(startX: number, startY: number): Vec2[] {
    const loop: Vec2[] = [];
    let [x, y, turns] = [startX, startY, 0];
    do {
      if (turns === 0) isBottomTraced[y * width + x] = 1;
      x += heading(turns).step[0];
      y += heading(turns).step[1];
      const turn = isInsideOnLeft(x, y, turns) ? -Number(isInsideOnLeft(x, y, turns - 1)) : 1;
      if (turn !== 0) loop.push([x / width, y / height]);
      turns = (turns + turn) & 3;
    } while (x !== startX || y !== startY || turns !== 0);
    return loop;
  }

  const loops: Vec2[][] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isBottomTraced[y * width + x] || !isInside(x, y) || isInside(x, y - 1)) continue;
      loops.push(follow(x, y));
    }
  }
  return loops;
}
