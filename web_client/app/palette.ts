import type { Color, Paint } from "../client/index.ts";
import { element } from "../common/element.ts";
import { find, fromTemplate } from "../common/find.ts";
import { dipRainbow } from "../stage/rainbow.ts";
import { fromHex } from "./colour-input.ts";

const INKS: [name: string, dye: Color][] = [
  ["Rose", [1.3, 0.03, 0.3]],
  ["Amber", [1.3, 0.4, 0.02]],
  ["Green", [0.03, 1.1, 0.25]],
  ["Blue", [0.02, 0.45, 1.4]],
  ["Violet", [0.45, 0.05, 1.4]],
];

// A chosen colour is made as strong as those.
const STRENGTH = 1.3;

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
      this.#add("Rainbow", "var(--rainbow)", dipRainbow);
      for (const [name, dye] of INKS) this.#addInk(name, dye);
      this.#addWell();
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

  chooseNext(): void {
    const swatches = [...this.#element.querySelectorAll<HTMLInputElement>("[type=radio]")];
    swatches[(swatches.findIndex(({ checked }) => checked) + 1) % swatches.length]?.click();
  }

  /** The browser's own picker, which is chosen by opening it. */
  #addWell(): void {
    const label = "Any colour";
    const well = element("input", {
      type: "color",
      value: "#ffffff",
      title: label,
      ariaLabel: label,
    });
    const swatch = element("span", { className: "swatch well" }, well);
    const choose = () => {
      const dye = fromHex(well.value).map((channel) => STRENGTH * channel) as Color;
      for (const radio of this.#element.querySelectorAll("input")) radio.checked = false;
      swatch.style.setProperty("--swatch", well.value);
      this.#chosen = () => () => dye;
    };
    for (const type of ["click", "input"]) well.addEventListener(type, choose);
    this.#element.append(swatch);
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
