const BEAT_MS = 10_000;

interface Link {
  /** Asks for any answer. */
  ask(): void;
  /** What it has written has yet to leave, so no answer is due. */
  isSending(): boolean;
  giveUp(): void;
}

/**
 * Notices a link that has died without closing, as one may when a device sleeps or changes network.
 * After a silent beat it asks, and after two more it gives up.
 */
export class Pulse {
  #timer?: ReturnType<typeof setInterval>;
  #beats = 0;

  constructor(private readonly link: Link) {}

  start(): void {
    this.stop();
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
  }

  hear(): void {
    this.#beats = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  // The first beat after a message may follow it at once, so only the second ends a silent one.
  #beat(): void {
    if (this.link.isSending()) return;
    this.#beats++;
    if (this.#beats === 2) this.link.ask();
    if (this.#beats === 4) this.link.giveUp();
  }
}
