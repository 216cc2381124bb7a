import type { Color } from "../client/index.ts";
import { type ColourMap, rampMap } from "../views/colours.ts";
import { COLOUR_MAPS, type Scale } from "../views/fields.ts";
import { formatMark } from "./numbers.ts";

export interface ColourKey extends Scale {
  /** A CSS `background`: a bar from left to right, or a disc if the `form` is `vector`. */
  background: string;
  /** Three texts: for a bar, the values at its ends and its middle. */
  marks: string[];
}

/** What a picture's colours and arrows mean. Dye in its own colours has no key. */
export interface Legend {
  colours?: ColourKey;
  /** The speed of the longest arrow, if there are arrows. */
  arrowSpeed?: number;
  /** The picture is turned clockwise, and its directions with it. */
  isTurned: boolean;
}

const STEPS = 96;

/** The colours along a way through a map, which is given for shares from 0 to 1. */
function stops(colours: ColourMap, way: (share: number) => [x: number, y: number]): string {
  const toCss = (share: number) => `rgb(${colours(...way(share)).map((c) => 255 * c)})`;
  return Array.from({ length: STEPS + 1 }, (_, i) => toCss(i / STEPS)).join();
}

// A conic gradient runs clockwise from the top.
const clockwise = (share: number): [number, number] => [
  Math.sin(2 * Math.PI * share),
  Math.cos(2 * Math.PI * share),
];

function bar(colours: ColourMap, from = 0): string {
  return `linear-gradient(90deg, ${stops(colours, (share) => [from + share * (1 - from), 0])})`;
}

function stack(bands: Color[][]): string {
  const layers = bands.map((band, i) => {
    const down = (100 * i) / Math.max(bands.length - 1, 1);
    return `${bar(rampMap(band))} 0 ${down}% / 100% calc(${100 / bands.length}% + 1px) no-repeat`;
  });
  return layers.join();
}

function describe(scale: Scale): { background: string; marks: string[] } {
  const { form, middle, limit, ramp, bands } = scale;
  switch (form) {
    case "signed":
      return {
        background: ramp ? bar(rampMap(ramp)) : bar(COLOUR_MAPS[form], -1),
        marks: [middle - limit, middle, middle + limit].map((mark) => formatMark(mark)),
      };
    case "amount":
      return {
        background: bands ? stack(bands) : bar(ramp ? rampMap(ramp) : COLOUR_MAPS[form]),
        marks: [0, limit / 2, limit].map((mark) => formatMark(mark)),
      };
    case "vector":
      return {
        background: `radial-gradient(closest-side, #0b0b0b, transparent),
          conic-gradient(${stops(COLOUR_MAPS[form], clockwise)})`,
        marks: ["Hue is direction", "0 at the centre", `${formatMark(limit)} at the rim`],
      };
    default:
      return {
        background: bar(COLOUR_MAPS.share),
        marks: ["fluid", "", "solid"],
      };
  }
}

export function describeLegend(scale: Scale): ColourKey {
  return { ...scale, ...describe(scale) };
}
