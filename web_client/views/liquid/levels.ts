import type { Picture } from "../../client/index.ts";
import { clamp } from "../vectors.ts";
import type { Tank } from "./tank.ts";

const COLUMN_SPACINGS = 2;
const MAX_COLUMNS = 96;

/** The height of the water over the floor, in rows along x. A 2D tank has one row. */
export interface Levels {
  columns: number;
  rows: number;
  heights: Float32Array;
}

function blur({ columns, rows, heights }: Levels): Levels {
  const at = (column: number, row: number) =>
    heights[clamp(row, 0, rows - 1) * columns + clamp(column, 0, columns - 1)] as number;
  const blurred = heights.map((own, i) => {
    const [x, z] = [i % columns, Math.floor(i / columns)];
    return (2 * own + at(x - 1, z) + at(x + 1, z) + at(x, z - 1) + at(x, z + 1)) / 6;
  });
  return { columns, rows, heights: blurred };
}

/** It serves the lighting, so it is smooth and leaves out the spray. `traits` are from `Froth`. */
export function measureLevels(picture: Picture, traits: Float32Array, tank: Tank): Levels {
  const { count, dimensions, positions } = picture;
  const [width, , depth] = tank.size;
  const divide = (extent: number) =>
    clamp(
      Math.floor(extent / (COLUMN_SPACINGS * tank.spacing * picture.pointSize)),
      1,
      MAX_COLUMNS,
    );
  const [columns, rows] = [divide(width), divide(depth)];
  const locate = (at: number, extent: number, cells: number) =>
    clamp(Math.floor(((positions[at] as number) / extent) * cells), 0, cells - 1);

  const heights = new Float32Array(columns * rows);
  for (let particle = 0; particle < count; particle++) {
    if ((traits[2 * particle + 1] as number) < 1) continue;
    const at = dimensions * particle;
    const row = dimensions === 3 ? locate(at + 2, depth, rows) : 0;
    const cell = row * columns + locate(at, width, columns);
    heights[cell] = Math.max(
      heights[cell] as number,
      (positions[at + 1] as number) + tank.spacing / 2,
    );
  }
  let levels: Levels = { columns, rows, heights };
  // From the side, any step in the level would show as a streak down the water.
  for (let round = dimensions === 2 ? 24 : 2; round > 0; round--) levels = blur(levels);
  return levels;
}
