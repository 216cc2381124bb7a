import type { Head } from "./projector.ts";
import { cutStrips, type Film, type Strip } from "./strips.ts";
import { Thread, usefulThreads } from "./thread.ts";

/**
 * Decodes one field's frames, with the bands shared among threads. They share no memory: each reads
 * every head, and is lent the rows of the last picture that its bands reach beyond their own.
 */
export class Crew {
  readonly #leader = new Thread();
  readonly #followers: Thread[] = [];
  #strips: Strip[] = [];
  #isEnded = false;

  constructor(private readonly mostThreads = usefulThreads()) {}

  /** Give it one frame at a time. After a failure, only a fresh one can be read. */
  async read(data: Uint8Array, isFresh: boolean): Promise<Film> {
    // Only a fresh frame can change the number of bands, and so of threads.
    const [opening] = await Promise.all([
      this.#leader.run("open", data),
      isFresh || this.#follow(data),
    ]);
    const { head, flow, strip } = opening;
    if (isFresh && !this.#isEnded) {
      this.#hire(Math.min(head.bands.length, this.mostThreads) - 1);
      await this.#follow(data);
    }
    this.#strips = strip ? [strip] : await this.#readBands(head);
    const { columns, rows, channels, isDye, scale } = head;
    return { columns, rows, channels, isDye, scale, flow, strips: this.#strips };
  }

  end(): void {
    this.#isEnded = true;
    this.#leader.end();
    this.#hire(0);
  }

  #hire(count: number): void {
    for (const thread of this.#followers.splice(count)) thread.end();
    while (this.#followers.length < count) this.#followers.push(new Thread());
  }

  #follow(data: Uint8Array): Promise<unknown> {
    return Promise.all(this.#followers.map((thread) => thread.run("follow", data)));
  }

  #readBands({ bands }: Head): Promise<Strip[]> {
    const threads = [this.#leader, ...this.#followers];
    const firstBand = (index: number) => Math.floor((index * bands.length) / threads.length);
    return Promise.all(
      threads.map((thread, index) => {
        const own = { first: firstBand(index), end: firstBand(index + 1) };
        const reaches = bands.slice(own.first, own.end).map(({ reach }) => reach);
        const others = this.#strips.filter((_, other) => other !== index);
        const borrowed = cutStrips(others, {
          first: Math.min(...reaches.map(({ first }) => first)),
          end: Math.max(...reaches.map(({ end }) => end)),
        });
        return thread.run("readBands", own, borrowed);
      }),
    );
  }
}
