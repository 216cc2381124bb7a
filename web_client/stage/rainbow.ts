import type { Color, Paint } from "../client/index.ts";

const RADII_PER_RAINBOW = 160;

/** `turns` goes once round the hues for each 1. Squaring keeps the colours deep. */
function rainbow(turns: number): Color {
  const channel = (phase: number) =>
    1.4 * (0.5 + 0.5 * Math.cos(2 * Math.PI * (turns - phase))) ** 2;
  return [channel(0), channel(1 / 3), channel(2 / 3)];
}

/** A paint that starts at any hue, and goes through the others along its stroke. */
export function dipRainbow(): Paint {
  const start = Math.random();
  return (radii) => rainbow(start + radii / RADII_PER_RAINBOW);
}
