import type { Command, DyeCommand } from "../client/index.ts";

export const MAX_ECHOES = 256;
// Dye that changes nothing, as inside a wall, brings no picture to end its echo.
const LONGEST_WAIT_MS = 1500;

interface Wait {
  /** The tick that applies it, once the server has said. */
  tick: number;
  sinceMs: number;
}

/** The user's own dye, from when it is drawn until the server's picture has it. */
export class Echo {
  readonly #waits = new Map<DyeCommand, Wait>();

  get dabs(): DyeCommand[] {
    return [...this.#waits.keys()];
  }

  add(commands: Command[], nowMs: number): void {
    for (const command of commands) {
      if (command.op === "dye") this.#waits.set(command, { tick: Infinity, sinceMs: nowMs });
    }
    for (const oldest of this.dabs.slice(0, -MAX_ECHOES)) this.#waits.delete(oldest);
  }

  /** Without a tick, they were dropped or refused. */
  settle(commands: Command[], tick = -Infinity): void {
    for (const command of commands) {
      const wait = command.op === "dye" && this.#waits.get(command);
      if (wait) wait.tick = tick;
    }
  }

  /** Drops what the picture of a tick has. A paused world keeps its strokes for the next. */
  prune(pictureTick: number, isPaused: boolean, nowMs: number): void {
    for (const [dab, wait] of this.#waits) {
      if (isPaused) wait.sinceMs = nowMs;
      if (wait.tick <= pictureTick || nowMs - wait.sinceMs > LONGEST_WAIT_MS)
        this.#waits.delete(dab);
    }
  }

  clear(): void {
    this.#waits.clear();
  }
}
