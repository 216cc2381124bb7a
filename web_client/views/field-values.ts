import type { Cells } from "../client/index.ts";
import { SteadyRange } from "./range.ts";
import type { Vec2 } from "./vectors.ts";

/** The latest numbers of a field of one or two channels, and the range to show them in. */
export class FieldValues {
  values: Float32Array = new Float32Array();
  columns = 0;
  rows = 0;
  channels = 1;
  #range = new SteadyRange();
  #cells?: Cells;

  /** The picture that the values are from, once there is one. */
  get cells(): Cells | undefined {
    return this.#cells;
  }

  get limit(): number {
    return this.#range.limit;
  }

  load(cells: Cells, tickRate: number): void {
    const last = this.#cells;
    if (cells === last) return;
    const carriesOn = last?.epoch === cells.epoch && last.tick <= cells.tick;
    const seconds = carriesOn ? (cells.tick - last.tick) / tickRate : 0;
    if (!carriesOn) this.#range = new SteadyRange();
    this.#cells = cells;
    this.rows = cells.rows;
    this.columns = cells.columns;
    this.channels = cells.channels;
    this.values = cells.values(this.values);
    this.#range.follow(this.values, this.channels, seconds);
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
