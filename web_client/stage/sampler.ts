import type { Cells, Client, ParticleField, Picture, Point, World } from "../client/index.ts";
import { DENSITY } from "../views/swarm/density.ts";
import { clamp } from "../views/vectors.ts";

// A point that is more spacings than this from every particle is in the air.
const REACH_SPACINGS = 1.5;
// The sum of a density map's channels where a swarm is spread evenly.
const EVEN = 0.25;

export interface Reading {
  /** A number for each channel. */
  values: number[];
  label: string;
  unit: string;
}

/** As a multiple of an even spread's. */
export function readDensity(tallies: number[]): Reading {
  const sum = tallies.reduce((total, tally) => total + tally, 0);
  return { values: [sum / EVEN], ...DENSITY };
}

function nearestParticle({ positions, dimensions, count }: Picture, at: Point, reach: number) {
  let [nearest, least]: [number | undefined, number] = [undefined, reach ** 2];
  for (let particle = 0; particle < count; particle++) {
    let squared = 0;
    for (let axis = 0; axis < dimensions; axis++)
      squared += ((positions[dimensions * particle + axis] as number) - (at[axis] ?? 0)) ** 2;
    if (squared < least) [nearest, least] = [particle, squared];
  }
  return nearest;
}

/** Reads fields at points, from the newest frames that a client has decoded. */
export class Sampler {
  readonly #grids = new Map<string, { cells: Cells; values?: Float32Array }>();
  #picture?: Picture;

  constructor(client: Client, signal: AbortSignal) {
    client.on("cells", (cells) => this.#grids.set(cells.field, { cells }), signal);
    client.on("particles", (picture) => this.#takePicture(picture), signal);
  }

  /** A number for each channel: of the cell that holds the point, or of the nearest particle. */
  read({ settings }: World, field: string, at: Point): number[] | undefined {
    if ("spacing" in settings)
      return this.#readParticle(field as ParticleField, at, REACH_SPACINGS * settings.spacing);
    const grid = this.#grids.get(field);
    const [across, up] = [at[0] / settings.size[0], at[1] / settings.size[1]];
    if (!grid || !(across >= 0 && across <= 1 && up >= 0 && up <= 1)) return undefined;
    const { columns, rows, channels } = grid.cells;
    const column = clamp(Math.floor(across * columns), 0, columns - 1);
    const row = clamp(Math.floor(up * rows), 0, rows - 1);
    const first = channels * (row * columns + column);
    grid.values ??= grid.cells.values();
    return [...grid.values.subarray(first, first + channels)];
  }

  #takePicture(picture: Picture): void {
    this.#picture = picture;
  }

  #readParticle(field: ParticleField, at: Point, reach: number): number[] | undefined {
    const picture = this.#picture;
    const values = picture?.values[field];
    const particle = picture && nearestParticle(picture, at, reach * picture.pointSize);
    if (!picture || !values || particle === undefined) return undefined;
    const channels = values.length / picture.count;
    return [...values.subarray(channels * particle, channels * (particle + 1))];
  }
}
