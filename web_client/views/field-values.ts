import { decodeFrame, type Frame } from "../client/index.ts";
import { SteadyRange } from "./range.ts";
import type { Vec2 } from "./vectors.ts";

/** The latest numbers of a field of one or two channels, and the range to show them in. */
export class FieldValues {
  values: Float32Array = new Float32Array();
  columns = 0;
  rows = 0;
  channels = 1;
  #range = new SteadyRange();
  #frame?: Frame;

  get limit(): number {
    return this.#range.limit;
  }

  /** Returns the world's seconds since the frame before: 0 for the same one, or a fresh start. */
  load(frame: Frame, tickRate: number): number {
    const last = this.#frame;
    if (frame === last) return 0;
    const carriesOn = last?.epoch === frame.epoch && last.tick <= frame.tick;
    const seconds = carriesOn ? (frame.tick - last.tick) / tickRate : 0;
    if (!carriesOn) this.#range = new SteadyRange();
    this.#frame = frame;
    [this.rows, this.columns, this.channels = 1] = frame.shape;
    this.values = decodeFrame(frame, this.values);
    this.#range.follow(this.values, this.channels, seconds);
    return seconds;
  }

  /** Interpolates a field of two channels, at shares of the world's width and height. */
  vectorAt(across: number, up: number): Vec2 {
    const { values, columns, rows } = this;
    const x = Math.min(Math.max(across * columns - 0.5, 0), columns - 1);
    const y = Math.min(Math.max(up * rows - 0.5, 0), rows - 1);
    const [column, row] = [Math.min(Math.floor(x), columns - 2), Math.min(Math.floor(y), rows - 2)];
    const alongRow = (at: number) =>
      (column + 1 - x) * (values[at] as number) + (x - column) * (values[at + 2] as number);
    const channel = (at: number) =>
      (row + 1 - y) * alongRow(at) + (y - row) * alongRow(at + 2 * columns);
    const first = 2 * (row * columns + column);
    return [channel(first), channel(first + 1)];
  }
}
