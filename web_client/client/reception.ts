const WINDOW_MS = 2000;
// How much of the delay is taken from the latest measurement.
const AGILITY = 0.5;

/** How well frames are coming. */
export class Reception {
  /** That of the newest compact frame. 0 is the best. */
  tier?: number;
  /**
   * How far the world has run on by the time it hears that a frame is decoded: encoding, the link
   * both ways, and decoding.
   */
  delayMs?: number;
  #arrivals: { atMs: number; bytes: number }[] = [];

  /** Of all messages, over the last two seconds. */
  get bitsPerSecond(): number {
    this.#forgetOld();
    return (8000 * this.#arrivals.reduce((sum, { bytes }) => sum + bytes, 0)) / WINDOW_MS;
  }

  noteMessage(bytes: number): void {
    this.#forgetOld();
    this.#arrivals.push({ atMs: performance.now(), bytes });
  }

  noteDelay(delayMs: number): void {
    const before = this.delayMs ?? delayMs;
    this.delayMs = before + AGILITY * (delayMs - before);
  }

  #forgetOld(): void {
    const oldestMs = performance.now() - WINDOW_MS;
    while ((this.#arrivals[0]?.atMs ?? Infinity) < oldestMs) this.#arrivals.shift();
  }
}
