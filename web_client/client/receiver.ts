import { CellReader } from "./cell-reader.ts";
import type { Cells } from "./cells.ts";
import { type Reply, SluiceError } from "./commands.ts";
import type { AckCommand } from "./generated.ts";
import { ABILITIES } from "./generated.ts";
import type { Frame } from "./messages.ts";
import type { Picture } from "./particles.ts";
import { PictureReader } from "./picture-reader.ts";
import { Reception } from "./reception.ts";
import { atMostEvery } from "./throttle.ts";
import type { World } from "./world.ts";

const ACK_MS = 125;
const TIMING_MS = 1000;
const REJOIN_MS = 500;

/** What a receiver needs of its client. */
export interface Station {
  showCells(cells: Cells): void;
  showParticles(picture: Picture): void;
  wantsParticles(): boolean;
  report(error: SluiceError): void;
  post(command: AckCommand): void;
  send(command: AckCommand): Promise<Reply>;
  /** Subscribing again brings join frames, which need none before them. */
  resubscribe(): void;
}

/** Decodes a connection's frames, tells the server how far it has come, and mends a broken stream. */
export class Receiver {
  readonly reception = new Reception();
  readonly #cells = new CellReader();
  readonly #pictures = new PictureReader();
  readonly #acknowledgeSoon = atMostEvery(ACK_MS, () => this.#acknowledge());
  readonly #rejoinSoon = atMostEvery(REJOIN_MS, () => this.station.resubscribe());
  #reached = { tick: 0, atMs: 0 };
  #timedMs = -Infinity;
  #world?: World;

  constructor(private readonly station: Station) {
    this.#cells.on("cells", (cells) => {
      this.#reach(cells.tick);
      station.showCells(cells);
    });
    this.#cells.on("broken", ({ error }) => this.#rejoin(error));
  }

  take(frame: Frame, world: World): void {
    this.#world = world;
    this.reception.tier = frame.tier;
    const { settings } = world;
    const isOfParticles = ABILITIES[settings.kind]?.particleFields.includes(frame.field);
    const spacing = "spacing" in settings ? settings.spacing : undefined;
    if (isOfParticles) void this.#readPicture(frame, spacing);
    else this.#cells.take(frame);
  }

  /** Ends the workers of every field but these. */
  keepOnly(fields: string[]): void {
    this.#cells.keepOnly(fields);
  }

  forgetTicks(): void {
    this.#cells.forgetTicks();
  }

  /** Repeats the last acknowledgement, for the sake of its reply. */
  knock(): void {
    this.station.send({ op: "ack", tick: this.#reached.tick }).catch(() => undefined);
  }

  /** Leaves no worker and no timer. The next frame starts it again. */
  stop(): void {
    this.#world = undefined;
    this.keepOnly([]);
    this.#acknowledgeSoon.cancel();
    this.#rejoinSoon.cancel();
  }

  async #readPicture(frame: Frame, spacing?: number): Promise<void> {
    // Compact frames build on each other, so none may be left out for want of a listener.
    if (frame.codec === "plain" && !this.station.wantsParticles()) {
      this.#reach(frame.tick);
      return;
    }
    const outcome = await this.#pictures.read(frame, spacing).catch((error: Error) => error);
    if (!outcome || !this.#world) return;
    if (outcome instanceof Error) {
      this.#rejoin(outcome);
      return;
    }
    this.#reach(outcome.tick);
    this.station.showParticles(outcome);
  }

  #rejoin(error?: Error): void {
    this.#rejoinSoon();
    if (error) this.station.report(new SluiceError({ code: "bad_frame", message: error.message }));
  }

  #reach(tick: number): void {
    this.#reached = { tick: Math.min(tick, this.#cells.slowestTick), atMs: performance.now() };
    this.#acknowledgeSoon();
  }

  #acknowledge(): void {
    const ack = { op: "ack", tick: this.#reached.tick } as const;
    if (performance.now() - this.#timedMs < TIMING_MS) this.station.post(ack);
    else void this.#measureDelay(ack);
  }

  /** The reply tells how far the world had come when the acknowledgement arrived. */
  async #measureDelay(ack: AckCommand): Promise<void> {
    this.#timedMs = performance.now();
    const heldMs = this.#timedMs - this.#reached.atMs;
    const reply = await this.station.send(ack).catch(() => undefined);
    const world = this.#world;
    if (!reply || !world || world.paused || reply.tick < ack.tick) return;
    const behindMs = (1000 * (reply.tick - ack.tick)) / world.tickRate;
    this.reception.noteDelay(Math.max(behindMs - heldMs, 0));
  }
}
