import type { Picture } from "../../client/index.ts";
import { clamp } from "../vectors.ts";
import type { Tank } from "./tank.ts";

const CELL_SPACINGS = 2;
const MAX_CELLS = 1 << 18;
const FOAM_LIFE_SECONDS = 0.7;
// Foam forms between these speeds of churning, in units of the speed of a fall through one spacing.
const [CALM, WILD] = [0.45, 1.5];
// A cell's sums: its particles, their velocities, and their foam.
const [COUNT, VELOCITY, FOAM, SUMS] = [0, 1, 4, 5];

/** Cells over a tank, with a border so that each has neighbours all round. */
class Cells {
  readonly total: number;
  /** From a cell to the next along each axis. */
  readonly strides: number[] = [];
  readonly #counts: number[];

  constructor(
    size: number[],
    readonly width: number,
  ) {
    this.#counts = size.map((extent) => Math.ceil(extent / width));
    this.total = this.#counts.reduce((stride, count) => {
      this.strides.push(stride);
      return stride * (count + 2);
    }, 1);
  }

  locate(positions: Float32Array, particle: number): number {
    const dimensions = this.strides.length;
    let cell = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      const place = Math.floor((positions[dimensions * particle + axis] as number) / this.width);
      cell +=
        (1 + clamp(place, 0, (this.#counts[axis] as number) - 1)) * (this.strides[axis] as number);
    }
    return cell;
  }
}

function cellsFor({ dimensions, pointSize }: Picture, { size, spacing }: Tank): Cells {
  for (let width = CELL_SPACINGS * spacing * pointSize; ; width *= 1.25) {
    const cells = new Cells(size.slice(0, dimensions), width);
    if (cells.total <= MAX_CELLS) return cells;
  }
}

/**
 * Works out what the stream does not say: which particles are lone drops, and which are foam. Foam
 * forms where particles beside the air move against each other, goes along with them, and fades.
 */
export class Froth {
  #last?: { tick: number; sums: Float32Array };

  /** Returns two numbers from 0 to 1 for each particle: its foam, and how crowded it is. */
  follow(picture: Picture, tank: Tank): Float32Array {
    const { count, dimensions, positions, before, tick } = picture;
    const cells = cellsFor(picture, tank);
    const seconds = before ? (tick - before.tick) / tank.tickRate : 0;
    const earlier = before && seconds > 0 ? before.positions : positions;
    const speed = (at: number) =>
      ((positions[at] as number) - (earlier[at] as number)) / (seconds || 1);

    const sums = new Float32Array(SUMS * cells.total);
    const read = (cell: number, sum: number) => sums[SUMS * cell + sum] as number;
    const increase = (cell: number, sum: number, by: number) => {
      sums[SUMS * cell + sum] = read(cell, sum) + by;
    };
    const homes = new Int32Array(count).map((_, particle) => cells.locate(positions, particle));
    homes.forEach((cell, particle) => {
      increase(cell, COUNT, 1);
      for (let axis = 0; axis < dimensions; axis++) {
        increase(cell, VELOCITY + axis, speed(dimensions * particle + axis));
      }
    });

    const inherit = this.#inheritance(picture, cells, tank);
    const unitSpeed = Math.sqrt(2 * 9.81 * tank.spacing);
    const fullCell = (cells.width / (tank.spacing * picture.pointSize)) ** dimensions;
    const traits = new Float32Array(2 * count);
    homes.forEach((cell, particle) => {
      let company = read(cell, COUNT);
      for (const stride of cells.strides)
        company += read(cell - stride, COUNT) + read(cell + stride, COUNT);
      let churn = 0;
      for (let axis = 0; axis < dimensions; axis++) {
        const mean = read(cell, VELOCITY + axis) / read(cell, COUNT);
        churn += (speed(dimensions * particle + axis) - mean) ** 2;
      }
      const crowding = clamp((company - 1) / fullCell, 0, 1);
      const hasAir = read(cell + (cells.strides[1] as number), COUNT) < 0.75 * fullCell;
      const fresh = hasAir ? (Math.sqrt(churn) / unitSpeed - CALM) / (WILD - CALM) : 0;
      const foam = clamp(
        Math.max(fresh, inherit(particle), seconds > 0 ? 0.6 - crowding : 0),
        0,
        1,
      );
      increase(cell, FOAM, foam);
      traits[2 * particle] = foam;
      traits[2 * particle + 1] = crowding;
    });
    this.#last = { tick, sums };
    return traits;
  }

  /** Pictures have no ids, so a particle takes the foam of the cell that it was in. */
  #inheritance({ tick, before }: Picture, cells: Cells, tank: Tank): (particle: number) => number {
    const last = this.#last;
    if (!before || !last || last.tick > tick || last.sums.length !== SUMS * cells.total)
      return () => 0;
    const kept = Math.exp((last.tick - tick) / tank.tickRate / FOAM_LIFE_SECONDS);
    return (particle) => {
      const at = SUMS * cells.locate(before.positions, particle);
      return (kept * (last.sums[at + FOAM] as number)) / (last.sums[at + COUNT] || 1);
    };
  }
}
