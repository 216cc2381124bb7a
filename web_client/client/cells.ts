// What a client knows of one field of a grid at one tick, whichever codec brought it.

import { type Film, filmValues } from "./film/strips.ts";
import { decodeFrame } from "./frames.ts";
import type { Frame } from "./messages.ts";

export interface Cells {
  field: string;
  epoch: number;
  tick: number;
  /** They span the world. A lower tier has fewer than the field does, so they may change. */
  rows: number;
  columns: number;
  channels: number;
  /**
   * Works the values out: row by row from y = 0, with the channels interleaved. `reused` takes them
   * if it has the right length.
   */
  values(reused?: Float32Array): Float32Array;
  /** Of a compact frame: its whole numbers and its flow, for a view. Do not write to them. */
  film?: Film;
  /** The tick that the film's flow starts from, if that is known. */
  base?: number;
}

export function plainCells(frame: Frame): Cells {
  const { field, epoch, tick, shape } = frame;
  const [rows, columns, channels = 1] = shape;
  const values = (reused?: Float32Array) => decodeFrame(frame, reused);
  return { field, epoch, tick, rows, columns, channels, values };
}

export function filmCells({ field, epoch, tick, base }: Frame, film: Film): Cells {
  const { rows, columns, channels } = film;
  const values = (reused?: Float32Array) => filmValues(film, reused);
  return { field, epoch, tick, rows, columns, channels, values, film, base };
}
