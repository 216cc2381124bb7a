// A fish and the shark that hunts it. Each runs from its nose at z = 0.5 to its tail at -0.5.

import type { Color } from "../../client/index.ts";
import type { Vec3 } from "../vectors.ts";
import type { Figure } from "./figure.ts";
import { Sculpture } from "./sculpture.ts";

/** A wave runs down the body and grows towards the tail, which it swings this far aside. */
function swim(swing: number) {
  return ([x, y, z]: Vec3, angle: number): Vec3 => {
    const aft = 0.5 - z;
    const reach = swing * (0.2 - 0.8 * aft + 1.6 * aft * aft);
    return [x + reach * Math.sin(angle - 5.5 * aft), y, z];
  };
}

// biome-ignore format: a row is a rib
export function createFish(): Figure {
  const fin: Color = [0.75, 0.8, 0.75];
  const tip: Color = [1, 0.85, 0.45];
  return new Sculpture()
    .body(
      [
        [0.5, 0.004, 0.004], [0.43, 0.042, 0.055], [0.29, 0.074, 0.105], [0.11, 0.078, 0.12],
        [-0.06, 0.056, 0.09], [-0.19, 0.03, 0.05], [-0.3, 0.008, 0.022],
      ],
      { back: [0.2, 0.32, 0.42], flank: [0.85, 0.9, 0.92], belly: [1, 1, 1] },
    )
    .sheet([[[0, 0, -0.25], [0, 0, -0.39]], [[0, 0.14, -0.46], [0, 0.15, -0.52]]], fin, tip)
    .sheet([[[0, 0, -0.25], [0, 0, -0.39]], [[0, -0.14, -0.46], [0, -0.15, -0.52]]], fin, tip)
    .sheet([[[0, 0.1, 0.22], [0, 0.07, -0.1]], [[0, 0.18, 0.06], [0, 0.12, -0.1]]], fin, tip)
    .pair([[[0.05, -0.03, 0.29], [0.05, -0.03, 0.19]], [[0.17, -0.05, 0.15], [0.13, -0.05, 0.11]]], fin, tip)
    .animate(swim(0.13), 0.65);
}

// biome-ignore format: a row is a rib
export function createShark(): Figure {
  const hide: Color = [0.16, 0.2, 0.26];
  const tip: Color = [0.8, 0.82, 0.85];
  return new Sculpture()
    .body(
      [
        [0.5, 0.004, 0.002], [0.48, 0.03, 0.012], [0.43, 0.058, 0.03], [0.35, 0.078, 0.05],
        [0.24, 0.09, 0.068], [0.12, 0.088, 0.072], [0, 0.072, 0.062], [-0.1, 0.053, 0.047],
        [-0.2, 0.034, 0.032], [-0.29, 0.018, 0.02], [-0.37, 0.004, 0.014],
      ],
      { back: [0.1, 0.13, 0.18], flank: [0.3, 0.35, 0.42], belly: [0.95, 0.95, 0.95] },
    )
    .sheet([[[0, 0, -0.3], [0, 0, -0.41]], [[0, 0.1, -0.41], [0, 0.09, -0.46]], [[0, 0.19, -0.53], [0, 0.18, -0.54]]], hide, tip)
    .sheet([[[0, 0, -0.31], [0, 0, -0.41]], [[0, -0.12, -0.46], [0, -0.12, -0.47]]], hide, hide)
    .sheet([[[0, 0.06, 0.17], [0, 0.055, 0]], [[0, 0.14, 0.1], [0, 0.13, 0.02]], [[0, 0.2, 0], [0, 0.2, -0.01]]], hide, tip)
    .pair([[[0.06, -0.02, 0.28], [0.06, -0.02, 0.13]], [[0.18, -0.04, 0.19], [0.16, -0.04, 0.11]], [[0.27, -0.06, 0.06], [0.26, -0.06, 0.05]]], hide, tip)
    .pair([[[0.04, -0.02, -0.06], [0.03, -0.02, -0.15]], [[0.1, -0.04, -0.16], [0.09, -0.04, -0.17]]], hide, hide)
    .animate(swim(0.09), 0.4);
}
