const SAMPLES = 4096;
// A vector past the range still shows its direction, so more of them may be.
const SHARE_IN_RANGE = { scalars: 0.99, vectors: 0.95 };
const RISE_SECONDS = 0.5;
const FALL_SECONDS = 3;
const ROUND_NUMBERS = [1, 1.5, 2, 3, 4, 5, 6, 8, 10];
// The range stays as it is while the field's size is between these shares of it.
const [SHRINK_BELOW, GROW_ABOVE] = [0.5, 1.25];

/** The size that all but a few cells are within. Cells at zero, as solids are, do not count. */
function typicalPeak(values: Float32Array, channels: number): number {
  const cells = values.length / channels;
  const sizes: number[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    // Steps of the golden ratio spread evenly, and never fall in step with the rows.
    const at = channels * Math.floor(cells * ((i * 0.6180339887) % 1));
    const size = Math.hypot(values[at] ?? 0, channels > 1 ? (values[at + 1] ?? 0) : 0);
    if (size > 0) sizes.push(size);
  }
  const share = channels > 1 ? SHARE_IN_RANGE.vectors : SHARE_IN_RANGE.scalars;
  return Float32Array.from(sizes).sort()[Math.floor(share * sizes.length)] ?? 0;
}

function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * (ROUND_NUMBERS.find((round) => round * power >= size) ?? 10);
}

/** The end of a colour scale: a round number that follows a field's size, but seldom changes. */
export class SteadyRange {
  limit = 1;
  #size = 0;

  /** `seconds` is the world's time since the last values. */
  follow(values: Float32Array, channels: number, seconds: number): void {
    const peak = typicalPeak(values, channels);
    const isFirst = this.#size === 0;
    const kept = Math.exp(-seconds / (peak > this.#size ? RISE_SECONDS : FALL_SECONDS));
    this.#size = isFirst ? peak : peak + kept * (this.#size - peak);
    const share = this.#size / this.limit;
    const isAmiss = isFirst || share < SHRINK_BELOW || share > GROW_ABOVE;
    if (isAmiss && peak > 0) this.limit = roundUp(this.#size);
  }
}
