import { clamp } from "./vectors.ts";

const [SLOW_MS, BRISK_MS] = [45, 20];
// One long wait may be a hidden tab or a shader's compiling, so it takes a spell of them.
const SLOW_SPELL = { paints: 2, ms: 400 };
const BRISK_PAINTS = 120;
const [STEP, LONGEST_STEP] = [0.7, 0.2];

/** Chooses how many pixels to paint: fewer while the device cannot keep up, and more once it can. */
export class Pace {
  pixels: number;
  /** The latest waits, as long as all were slow. */
  #slowWaits: number[] = [];
  #briskPaints = 0;

  constructor(
    private readonly fewest: number,
    private readonly most: number,
  ) {
    this.pixels = most;
  }

  /** Takes the time from asking for a paint to getting one, and the pixels of the one before. */
  note(waitMs: number, painted: number): void {
    this.#slowWaits = waitMs > SLOW_MS ? [...this.#slowWaits, waitMs] : [];
    this.#briskPaints = waitMs < BRISK_MS ? this.#briskPaints + 1 : 0;
    const waits = this.#slowWaits;
    if (waits.length >= SLOW_SPELL.paints && waits.length * Math.min(...waits) >= SLOW_SPELL.ms) {
      const step = clamp(SLOW_MS / Math.min(...waits), LONGEST_STEP, STEP);
      this.#choose(step * Math.min(painted, this.pixels));
    } else if (this.#briskPaints === BRISK_PAINTS) {
      this.#choose(this.pixels / STEP);
    }
  }

  #choose(pixels: number): void {
    this.pixels = clamp(pixels, this.fewest, this.most);
    this.#slowWaits = [];
    this.#briskPaints = 0;
  }
}
