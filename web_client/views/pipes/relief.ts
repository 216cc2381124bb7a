// Gives a flat network the form of tubes.
//
// Across a strip of half width R, the solution of ∇²h = -2 that is 0 on the walls is R² - x². So
// √h is the height of a round tube, whatever its width, and tubes meet in smooth joints. A term
// that screens the equation leaves wide water flat.

/** The picture's details are sized in grains, of which this many span a world's shorter side. */
export const GRAINS = 180;
// In grains.
const [SHADOW_BLUR, SCREENING] = [4, 9];
const [SWEEPS, OVER_RELAXATION] = [48, 1.75];

/** Numbers for each cell, row by row. */
export interface Sheet {
  values: Float32Array;
  columns: number;
  rows: number;
}

/** A cell beyond the border is like the nearest one. */
function at({ values, columns, rows }: Sheet, x: number, y: number): number {
  const [column, row] = [Math.min(Math.max(x, 0), columns - 1), Math.min(Math.max(y, 0), rows - 1)];
  return values[row * columns + column] as number;
}

/** A running mean along each row, which it writes as a column. */
function blurAndTranspose(sheet: Sheet, reach: number): Sheet {
  const { columns, rows } = sheet;
  const values = new Float32Array(columns * rows);
  for (let y = 0; y < rows; y++) {
    let sum = 0;
    for (let x = -reach; x <= reach; x++) sum += at(sheet, x, y);
    for (let x = 0; x < columns; x++) {
      values[x * rows + y] = sum / (2 * reach + 1);
      sum += at(sheet, x + reach + 1, y) - at(sheet, x - reach, y);
    }
  }
  return { values, columns: rows, rows: columns };
}

function blur(sheet: Sheet, reach: number): Sheet {
  const cells = Math.max(Math.round(reach), 1);
  return blurAndTranspose(blurAndTranspose(sheet, cells), cells);
}

function solveSquaredHeights(room: Sheet, screening: number): Sheet {
  const { columns, rows } = room;
  const heights = { values: new Float32Array(columns * rows), columns, rows };
  const wet = [...room.values.keys()].filter((cell) => (room.values[cell] as number) > 0.05);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const cell of wet) {
      const [x, y] = [cell % columns, Math.floor(cell / columns)];
      const across = at(heights, x - 1, y) + at(heights, x + 1, y);
      const around = across + at(heights, x, y - 1) + at(heights, x, y + 1);
      // The nearer a wall is to a cell's middle, the harder it pulls the cell to 0.
      const pull = 1 / at(room, x, y) - 1;
      const wanted = (around + 2) / (4 + pull + screening ** -2);
      const before = at(heights, x, y);
      heights.values[cell] = before + OVER_RELAXATION * (wanted - before);
    }
  }
  return heights;
}

/**
 * `room` is the share of each cell that holds liquid. Returns four numbers a cell: that share
 * softened, x and y of the surface's normal, and the share blurred into a shadow.
 */
export function shapeRelief(room: Sheet): Float32Array {
  const { columns, rows } = room;
  const grain = Math.min(columns, rows) / GRAINS;
  // Any more than one cell would wipe out the narrowest pipes.
  const edge = blur(room, 1);
  const shadow = blur(blur(room, SHADOW_BLUR * grain), SHADOW_BLUR * grain);
  const heights = solveSquaredHeights(room, SCREENING * grain);
  const relief = new Float32Array(4 * columns * rows);
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const squared = Math.max(at(heights, x, y), 0);
      const slopes = squared > 0 ? heights : edge;
      const fallX = (at(slopes, x - 1, y) - at(slopes, x + 1, y)) / 4;
      const fallY = (at(slopes, x, y - 1) - at(slopes, x, y + 1)) / 4;
      const size = Math.sqrt(fallX * fallX + fallY * fallY + squared + 1e-6);
      const first = 4 * (y * columns + x);
      relief[first] = at(edge, x, y);
      relief[first + 1] = fallX / size;
      relief[first + 2] = fallY / size;
      relief[first + 3] = at(shadow, x, y);
    }
  }
  return relief;
}
