// A TCP proxy between one member and each NATS server, which a test can cut, block or slow.

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Nats } from "../../server/support/nats.ts";

export class Line {
  /** Is given what the member sends. */
  overhear?: (bytes: Buffer) => void;
  readonly #listeners: Server[] = [];
  readonly #sockets = new Set<Socket>();
  #isCut = false;
  #delayMs = 0;
  #passage: Promise<void> = Promise.resolve();
  #reopen = () => {};

  static async start(group: Nats[]): Promise<Line> {
    const line = new Line();
    for (const { port } of group) {
      const listener = createServer((member) => line.#join(member, port));
      await once(listener.listen(0, "127.0.0.1"), "listening");
      line.#listeners.push(listener);
    }
    return line;
  }

  get urls(): string {
    const ports = this.#listeners.map((listener) => (listener.address() as AddressInfo).port);
    return ports.map((port) => `nats://127.0.0.1:${port}`).join();
  }

  /** Closes every connection, and each new one. */
  cut(): void {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Passes nothing and closes nothing. What was sent meanwhile arrives late, after `mend`. */
  blackHole(): void {
    this.#passage = new Promise((done) => {
      this.#reopen = done;
    });
  }

  /** Delays all bytes by this long, each way. */
  slow(delayMs: number): void {
    this.#delayMs = delayMs;
  }

  mend(): void {
    this.#isCut = false;
    this.#delayMs = 0;
    this.#reopen();
  }

  close(): void {
    this.cut();
    for (const listener of this.#listeners) listener.close();
  }

  #join(member: Socket, port: number): void {
    const nats = connect(port, "127.0.0.1");
    member.on("data", (bytes) => this.overhear?.(bytes));
    this.#carry(member, nats);
    this.#carry(nats, member);
    if (this.#isCut) this.cut();
  }

  #carry(from: Socket, to: Socket): void {
    let turn: Promise<unknown> = Promise.resolve();
    const inTurn = (act: () => void) => {
      const due = this.#delayMs > 0 ? sleep(this.#delayMs) : undefined;
      turn = Promise.all([turn, due])
        .then(() => this.#passage)
        .then(act);
    };
    this.#sockets.add(from.setNoDelay());
    from.on("data", (bytes) => inTurn(() => to.writable && to.write(bytes)));
    // A close follows.
    from.on("error", () => {});
    from.on("close", () => {
      this.#sockets.delete(from);
      inTurn(() => to.end());
    });
  }
}
