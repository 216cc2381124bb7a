import { type Cells, filmCells, plainCells } from "./cells.ts";
import { Crew } from "./film/crew.ts";
import { Listeners } from "./listeners.ts";
import type { Frame } from "./messages.ts";

// A decoder that is further behind than this starts again from a fresh frame.
const MAX_WAITING_FRAMES = 60;

interface Reel {
  crew: Crew;
  waiting: Frame[];
  isBusy: boolean;
  newest?: Cells;
}

export interface CellEvents {
  cells: Cells;
  /** The field gives nothing more until a frame without `base` comes. */
  broken: { field: string; error?: Error };
}

/** Decodes a grid's frames, in either codec. Give it every frame, in order. */
export class CellReader extends Listeners<CellEvents> {
  readonly #reels = new Map<string, Reel>();

  /** The newest tick that has been decoded of the field that is furthest behind, if any is. */
  get slowestTick(): number {
    const behind = [...this.#reels.values()].filter(({ isBusy }) => isBusy);
    return Math.min(...behind.map(({ newest }) => newest?.tick ?? Infinity));
  }

  take(frame: Frame): void {
    const { field } = frame;
    if (frame.codec === "plain") {
      this.#drop(field);
      this.emit("cells", plainCells(frame));
      return;
    }
    const reel = frame.base === undefined ? this.#rewind(field) : this.#reels.get(field);
    if (!reel) return;
    reel.waiting.push(frame);
    if (reel.waiting.length > MAX_WAITING_FRAMES) this.#break(field);
    else if (!reel.isBusy) void this.#play(field, reel);
  }

  /** Ends the workers of every field but these. */
  keepOnly(fields: string[]): void {
    for (const field of this.#reels.keys()) if (!fields.includes(field)) this.#drop(field);
  }

  /** Shows the next frames even if they are older than the last, as after a failover they may be. */
  forgetTicks(): void {
    for (const reel of this.#reels.values()) reel.newest = undefined;
  }

  /** A fresh frame needs none of those that wait before it. */
  #rewind(field: string): Reel {
    const reel = this.#reels.get(field) ?? {
      crew: new Crew(),
      waiting: [],
      isBusy: false,
    };
    this.#reels.set(field, reel);
    reel.waiting = [];
    return reel;
  }

  async #play(field: string, reel: Reel): Promise<void> {
    const frame = reel.waiting.shift();
    reel.isBusy = frame !== undefined;
    if (!frame) return;
    // A worker would be sent a copy of all the buffer that the data is a part of.
    const outcome = await reel.crew
      .read(new Uint8Array(frame.data), frame.base === undefined)
      .catch((error: Error) => error);
    if (this.#reels.get(field) !== reel) return;
    if (outcome instanceof Error) {
      this.#break(field, outcome);
      return;
    }
    void this.#play(field, reel);
    // A change of tier starts from a frame that may be older than the last.
    if (reel.newest?.epoch === frame.epoch && reel.newest.tick > frame.tick) return;
    reel.newest = filmCells(frame, outcome);
    this.emit("cells", reel.newest);
  }

  #break(field: string, error?: Error): void {
    this.#drop(field);
    this.emit("broken", { field, error });
  }

  #drop(field: string): void {
    this.#reels.get(field)?.crew.end();
    this.#reels.delete(field);
  }
}
