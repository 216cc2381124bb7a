import type { Color, Paint } from "../client/index.ts";
import { find, fromTemplate } from "./dom.ts";

const RADII_PER_RAINBOW = 160;

const INKS: [name: string, dye: Color][] = [
  ["Rose", [1.3, 0.03, 0.3]],
  ["Amber", [1.3, 0.4, 0.02]],
  ["Green", [0.03, 1.1, 0.25]],
  ["Blue", [0.02, 0.45, 1.4]],
  ["Violet", [0.45, 0.05, 1.4]],
];

/** `turns` goes once round the hues for each 1. Squaring keeps the colours deep. */
function rainbow(turns: number): Color {
  const channel = (phase: number) =>
    1.4 * (0.5 + 0.5 * Math.cos(2 * Math.PI * (turns - phase))) ** 2;
  return [channel(0), channel(1 / 3), channel(2 / 3)];
}

function toCss(dye: Color): string {
  const peak = Math.max(...dye, Number.EPSILON);
  return `rgb(${dye.map((channel) => 255 * (channel / peak) ** (1 / 2.2)).join(" ")})`;
}

/** The choice of colour: a group of radio buttons. */
export class Palette {
  readonly #element = find("#palette");
  #chosen?: () => Paint;

  /** With `onlyDye`, that is the one colour on offer. */
  constructor(onlyDye?: Color) {
    if (onlyDye) {
      this.#addInk("Your colour", onlyDye);
    } else {
      this.#add("Rainbow", "var(--rainbow)", () => {
        const start = Math.random();
        return (radii) => rainbow(start + radii / RADII_PER_RAINBOW);
      });
      for (const [name, dye] of INKS) this.#addInk(name, dye);
    }
    this.#add("No dye", "var(--no-dye)", () => () => undefined);
  }

  /** The paint for a stroke that starts now. */
  dip(): Paint {
    return this.#chosen?.() ?? (() => undefined);
  }

  offer(isOffered: boolean): void {
    this.#element.hidden = !isOffered;
  }

  #addInk(name: string, dye: Color): void {
    this.#add(name, toCss(dye), () => () => dye);
  }

  #add(name: string, background: string, dip: () => Paint): void {
    const swatch = fromTemplate<HTMLInputElement>(".swatch");
    swatch.title = name;
    swatch.setAttribute("aria-label", name);
    swatch.style.setProperty("--swatch", background);
    swatch.checked = !this.#chosen;
    this.#chosen ??= dip;
    swatch.addEventListener("change", () => {
      this.#chosen = dip;
    });
    this.#element.append(swatch);
  }
}
