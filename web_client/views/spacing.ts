// Finds each caption a place on the screen where it covers nothing, near what it names.

import { clamp, type Vec2 } from "./vectors.ts";

const GAP_PIXELS = 3;
const MAX_NEIGHBOURS = 12;
// What a place costs, for each pixel from the owner and each square pixel covered. A pixel from
// home costs 1.
const [APART_COST, COVER_COST] = [5, 4];
// A caption stays unless another place is this much cheaper, since its text keeps changing width.
const MOVING_COST = 12;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Caption {
  /** Where it is when nothing is in the way. */
  home: Box;
  /** What it names. */
  owner: Box;
  /** How far from home it is now. */
  shift: Vec2;
}

/** Along x and y. It is negative where they are apart. */
function overlap(a: Box, b: Box): Vec2 {
  return [
    Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left),
    Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top),
  ];
}

export function sharedArea(a: Box, b: Box): number {
  const [x, y] = overlap(a, b);
  return Math.max(x, 0) * Math.max(y, 0);
}

function distance(a: Box, b: Box): number {
  const [x, y] = overlap(a, b);
  return Math.hypot(Math.min(x, 0), Math.min(y, 0));
}

export function shifted(box: Box, [x, y]: Vec2): Box {
  return { left: box.left + x, top: box.top + y, width: box.width, height: box.height };
}

/** The shifts along one axis that set a caption against a neighbour, or in line with its owner. */
function shiftsAlong(axis: 0 | 1, { home, owner }: Caption, near: Box[], window: Vec2): number[] {
  const [start, length] = axis === 0 ? (["left", "width"] as const) : (["top", "height"] as const);
  const beside = near.flatMap((box) => [
    box[start] - home[length] - GAP_PIXELS,
    box[start] + box[length] + GAP_PIXELS,
  ]);
  const inLine = owner[start] + (owner[length] - home[length]) / 2;
  return [home[start], inLine, ...beside].map(
    (each) => clamp(each, 0, window[axis] - home[length]) - home[start],
  );
}

function findShift(caption: Caption, taken: Box[], window: Vec2): Vec2 {
  const { home, owner } = caption;
  const screen = { left: 0, top: 0, width: window[0], height: window[1] };
  const near = taken
    .filter((box) => distance(box, home) < 2 * home.width)
    .sort((a, b) => distance(a, home) - distance(b, home))
    .slice(0, MAX_NEIGHBOURS);
  const covered = (box: Box) =>
    near.reduce(
      (sum, each) => sum + sharedArea(box, each),
      sharedArea(box, box) - sharedArea(box, screen),
    );
  if (covered(home) === 0) return [0, 0];

  const costOf = (shift: Vec2) => {
    const box = shifted(home, shift);
    return Math.hypot(...shift) + APART_COST * distance(box, owner) + COVER_COST * covered(box);
  };
  const mayStay = covered(shifted(home, caption.shift)) === 0;
  let best = {
    shift: caption.shift,
    cost: mayStay ? costOf(caption.shift) - MOVING_COST : Infinity,
  };
  const downs = shiftsAlong(1, caption, near, window);
  for (const x of shiftsAlong(0, caption, near, window)) {
    for (const y of downs) {
      const cost = costOf([x, y]);
      if (cost < best.cost) best = { shift: [x, y], cost };
    }
  }
  return best.shift;
}

/** Returns each caption's new shift. Earlier ones choose first. */
export function spaceOut(captions: Caption[], obstacles: Box[], window: Vec2): Vec2[] {
  const taken = [...obstacles];
  return captions.map((caption) => {
    const shift = findShift(caption, taken, window);
    taken.push(shifted(caption.home, shift));
    return shift;
  });
}
