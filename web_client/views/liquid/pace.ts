const [SLOW_MS, BRISK_MS] = [45, 20];
const [SLOW_PAINTS, BRISK_PAINTS] = [6, 120];
// A longer wait is a lull in the pictures, and not the cost of one.
const LULL_MS = 1500;
const STEP = 0.7;

/** Chooses how many pixels to paint: fewer while the device cannot keep up, and more once it can. */
export class Pace {
  pixels: number;
  /** How many paints in a row were brisk or, if negative, slow. */
  #streak = 0;

  constructor(
    private readonly fewest: number,
    private readonly most: number,
  ) {
    this.pixels = most;
  }

  /** Takes the time from asking for a paint to getting one. */
  note(waitMs: number): void {
    if (waitMs > LULL_MS) return;
    if (waitMs > SLOW_MS) this.#streak = Math.min(this.#streak, 0) - 1;
    else this.#streak = waitMs < BRISK_MS ? Math.max(this.#streak, 0) + 1 : 0;
    if (this.#streak > -SLOW_PAINTS && this.#streak < BRISK_PAINTS) return;
    const wanted = this.#streak < 0 ? this.pixels * STEP : this.pixels / STEP;
    this.pixels = Math.min(Math.max(wanted, this.fewest), this.most);
    this.#streak = 0;
  }
}
