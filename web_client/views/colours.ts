// The colour maps. They are drawn in Oklab (Björn Ottosson, 2020), where equal distances
// look about equally different. Zero is dark, so that white arrows and tracers read over it.

import type { Color } from "../client/index.ts";

/** Gives sRGB from 0 to 1, for a value whose length is at most 1. A scalar has no `y`. */
export type ColourMap = (x: number, y: number) => Color;

const DARK = 0.15;

function encode(light: number): number {
  const curved = light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;
  return Math.min(Math.max(curved, 0), 1);
}

function fromOklab(lightness: number, a: number, b: number): Color {
  const l = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3;
  const m = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3;
  const s = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3;
  return [
    encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
    encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
    encode(-0.0041960863 * l - 0.7034186147 * m + 1.707614701 * s),
  ];
}

/** A cone from the dark to a ring of one lightness and one chroma, so no hue looks the stronger. */
function cone(share: number, hue: number, chroma: number): Color {
  const lightness = DARK + share * (0.75 - DARK);
  return fromOklab(lightness, share * chroma * Math.cos(hue), share * chroma * Math.sin(hue));
}

const [BLUE_HUE, ORANGE_HUE] = [4.1, 0.85];

/** Blue below zero and orange above. */
export const signedMap: ColourMap = (x) => cone(Math.abs(x), x < 0 ? BLUE_HUE : ORANGE_HUE, 0.15);

/** The direction is the hue. Its ring is about the most colourful that sRGB holds whole. */
export const vectorMap: ColourMap = (x, y) => cone(Math.hypot(x, y), Math.atan2(y, x), 0.125);

export const shareMap: ColourMap = (x) => fromOklab(DARK + Math.max(x, 0) * (0.9 - DARK), 0, 0);

/** From nothing to much: blue through green to yellow, at an evenly rising lightness. */
export const amountMap: ColourMap = (x) => {
  const share = Math.max(x, 0);
  const hue = 4.9 - 3.05 * share;
  const chroma = 0.09 + 0.06 * share ** 2;
  return fromOklab(0.3 + 0.62 * share, chroma * Math.cos(hue), chroma * Math.sin(hue));
};

/** A scene's ramp from 0 to 1. Its colours are light, which is exposed as dye is. */
export function rampMap(ramp: Color[]): ColourMap {
  return (x) => {
    const along = x * (ramp.length - 1);
    const [from, to] = [ramp[Math.floor(along)], ramp[Math.ceil(along)]] as [Color, Color];
    const light = from.map((start, i) => start + (along % 1) * ((to[i] as number) - start));
    return toSrgb(light.map((each) => 1 - Math.exp(-each)) as Color);
  };
}

export function toLinear(srgb: Color): Color {
  return srgb.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)) as Color;
}

export function toSrgb(linear: Color): Color {
  return linear.map(encode) as Color;
}
