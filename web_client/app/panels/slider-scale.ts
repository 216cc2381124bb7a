import { clamp } from "../../views/vectors.ts";

// Decades get equal room down to a knee, below which the scale is even, and passes through 0.
function kneeOf(least: number, most: number): number {
  if (least > 0) return least;
  if (most <= 1) return 1000;
  // Only a viscosity or a diffusion goes so high, and water's is a millionth.
  return most > 1000 ? 1e-6 : 0.01;
}

/** Maps a slider's place, from 0 to 1, to a range that may span many decades and both signs. */
export class SliderScale {
  readonly #knee: number;

  constructor(
    private readonly least: number,
    private readonly most: number,
  ) {
    this.#knee = kneeOf(least, most);
  }

  toPlace(value: number): number {
    const [start, end] = [this.#warp(this.least), this.#warp(this.most)];
    return (this.#warp(value) - start) / (end - start);
  }

  /** It has two significant digits. */
  toValue(place: number): number {
    const [start, end] = [this.#warp(this.least), this.#warp(this.most)];
    const value = this.#knee * Math.sinh(start + place * (end - start));
    return clamp(Number(value.toPrecision(2)), this.least, this.most);
  }

  #warp(value: number): number {
    return Math.asinh(value / this.#knee);
  }
}
