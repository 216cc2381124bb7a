import type { Part } from "./messages.ts";

/** Puts together a message that `max_message` has split. */
export class Parts {
  #pieces: Uint8Array[] = [];

  /** The last part gives the message's bytes. */
  add({ index, count, data }: Part): Uint8Array | undefined {
    if (index === 0) this.#pieces = [];
    this.#pieces.push(data);
    if (this.#pieces.length < count) return undefined;
    const whole = new Uint8Array(this.#pieces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of this.#pieces.splice(0)) {
      whole.set(piece, at);
      at += piece.length;
    }
    return whole;
  }
}
