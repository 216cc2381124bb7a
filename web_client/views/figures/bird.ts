// A bird and the hawk that hunts it. The wings reach to x = ±0.5.

import type { Color } from "../../client/index.ts";
import type { Vec3 } from "../vectors.ts";
import type { Figure } from "./figure.ts";
import { Sculpture } from "./sculpture.ts";

const [SHOULDER, WRIST] = [0.04, 0.22];

/** The arm swings by this many radians. The hand swings farther, and lags behind it. */
function flap(swing: number) {
  return ([x, y, z]: Vec3, angle: number): Vec3 => {
    const lifted = y - 0.02 * swing * Math.sin(angle);
    const span = Math.abs(x);
    // The tail is as wide as the shoulders, but lies well behind them.
    if (span <= SHOULDER || z < -0.17) return [x, lifted, z];
    const [arm, hand] = [Math.min(span, WRIST) - SHOULDER, Math.max(span - WRIST, 0)];
    const armAngle = 0.1 + swing * Math.sin(angle);
    const handAngle = 1.5 * swing * Math.sin(angle - 0.8);
    return [
      Math.sign(x) * (SHOULDER + arm * Math.cos(armAngle) + hand * Math.cos(handAngle)),
      lifted + arm * Math.sin(armAngle) + hand * Math.sin(handAngle),
      z - 0.25 * swing * hand * (1 + Math.cos(angle)),
    ];
  };
}

// biome-ignore format: a row is a rib
function sculpt(plumage: Color, tip: Color, breadth: number): Sculpture {
  return new Sculpture()
    .body(
      [
        [0.27, 0.001, 0.001], [0.21, 0.014, 0.014], [0.17, 0.034, 0.034], [0.05, 0.046, 0.05],
        [-0.08, 0.032, 0.034], [-0.19, 0.012, 0.008],
      ],
      { back: plumage, flank: plumage, belly: [1, 1, 1] },
    )
    .pair(
      [
        [[0.02, 0.01, 0.11], [0.02, 0.01, 0.09 - breadth]],
        [[WRIST, 0.01, 0.16], [WRIST, 0.01, 0.14 - breadth]],
        [[0.37, 0.01, 0.09], [0.35, 0.01, 0.09 - 0.8 * breadth]],
        [[0.5, 0.01, -0.06], [0.49, 0.01, -0.07]],
      ],
      plumage,
      tip,
    )
    .pair([[[0, 0, -0.12], [0, 0, -0.25]], [[0.03, 0, -0.175], [0.08, 0, -0.33]]], plumage, plumage);
}

export function createBird(): Figure {
  return sculpt([0.95, 0.95, 0.95], [0.25, 0.27, 0.33], 0.15).animate(flap(0.6));
}

export function createHawk(): Figure {
  return sculpt([0.42, 0.17, 0.06], [0.08, 0.04, 0.03], 0.23).animate(flap(0.28));
}
