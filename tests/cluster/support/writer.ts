// A game's server, which sends keyed commands without a pause and retries what is `unavailable`.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../../server/support/program.ts";
import type { Json } from "../../server/support/server.ts";

const IN_FLIGHT = 3;
const PAUSE_MS = 25;

/** No two are alike, and each changes the world's hash. */
function commandNumbered(number: number): object {
  if (number % 2) return { op: "set", name: "mark", values: { input: number } };
  return { op: "force", at: [0.5, 0.5], radius: 0.2, velocity: [number / 4096, 0.125] };
}

export const numberOf = ({ values, velocity }: Json): number => values?.input ?? velocity[0] * 4096;

export class Writer {
  /** The commands, each with the `tick` of its reply. */
  readonly acknowledged: Json[] = [];
  refusalCount = 0;
  #lastNumber = 0;
  #isWriting = true;
  #failure?: unknown;
  readonly #lanes: Promise<void>[];

  /** The lanes take turns among the ways to send. */
  constructor(ways: ((command: Json) => Promise<Json>)[]) {
    this.#lanes = Array.from({ length: IN_FLIGHT }, (_, lane) =>
      this.#write(ways[lane % ways.length] as (typeof ways)[number]).catch((error) => {
        this.#failure ??= error;
      }),
    );
  }

  /** Waits for replies to commands that have yet to be sent, and returns the last one's tick. */
  async progress(): Promise<number> {
    const wanted = this.acknowledged.length + 4 * IN_FLIGHT;
    await this.until("commands to be acknowledged", () => this.acknowledged.length >= wanted);
    return this.acknowledged.at(-1).tick;
  }

  async until(what: string, isSo: () => boolean): Promise<void> {
    await eventually(what, () => this.#failure ?? isSo());
    assert.ifError(this.#failure);
  }

  /** Waits until every command has been acknowledged. */
  async finish(): Promise<void> {
    this.#isWriting = false;
    await this.until("the last replies", () => this.acknowledged.length === this.#lastNumber);
    await Promise.all(this.#lanes);
  }

  abandon(): void {
    this.#failure ??= new Error("the writer was abandoned");
  }

  async #write(send: (command: Json) => Promise<Json>): Promise<void> {
    while (this.#isWriting && !this.#failure) {
      const number = ++this.#lastNumber;
      const command = { ...commandNumbered(number), key: `key-${number}` };
      let reply = await send(command);
      while (!reply.ok && !this.#failure) {
        assert.equal(reply.error.code, "unavailable", JSON.stringify(reply));
        this.refusalCount++;
        await sleep(PAUSE_MS);
        reply = await send(command);
      }
      this.acknowledged.push({ ...commandNumbered(number), tick: reply.tick });
      await sleep(PAUSE_MS);
    }
  }
}
