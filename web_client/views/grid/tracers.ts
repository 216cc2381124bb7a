import type { FieldValues } from "../field-values.ts";
import type { Vec2 } from "../vectors.ts";

const PIXELS_PER_TRACER = 600;
const MAX_TRACERS = 2000;
// They start afresh after this long, or those that an inflow sweeps away would leave a gap.
const LIFE_SECONDS = 3;
// A longer wait between frames says little about the flow in between, so it counts as this.
const LONGEST_STEP_SECONDS = 0.1;
// The length of a tail at the limit of the range, and the opacity of each piece from the head back.
const TAIL_PIXELS = 40;
const TAIL_OPACITIES = [0.9, 0.55, 0.3, 0.12];

interface Tracer {
  /** In shares of the world's width and height. */
  at: Vec2;
  /** The share of its life that has passed. */
  age: number;
}

const scatter = (age: number): Tracer => ({ at: [Math.random(), Math.random()], age });

/** One step of the midpoint rule. */
function drift([x, y]: Vec2, velocity: FieldValues, size: Vec2, seconds: number): Vec2 {
  const [across, up] = [seconds / size[0], seconds / size[1]];
  const [firstU, firstV] = velocity.vectorAt(x, y);
  const [u, v] = velocity.vectorAt(x + (across * firstU) / 2, y + (up * firstV) / 2);
  return [x + across * u, y + up * v];
}

/** Specks that drift with the flow, in the world's own time. Only this viewer has them. */
export class Tracers {
  #tracers: Tracer[] = [];

  get places(): Vec2[] {
    return this.#tracers.map(({ at }) => at);
  }

  /** Keeps as many as suit a picture of this many CSS pixels. */
  populate([width, height]: Vec2): void {
    const length = Math.min(Math.ceil((width * height) / PIXELS_PER_TRACER), MAX_TRACERS);
    this.#tracers = Array.from({ length }, (_, i) => this.#tracers[i] ?? scatter(Math.random()));
  }

  advance(velocity: FieldValues, size: Vec2, seconds: number): void {
    const step = Math.min(seconds, LONGEST_STEP_SECONDS);
    this.#tracers = this.#tracers.map((tracer) => {
      const at = drift(tracer.at, velocity, size, step);
      const age = tracer.age + step / LIFE_SECONDS;
      const isInside = Math.min(...at) >= 0 && Math.max(...at) <= 1;
      return age < 1 && isInside ? { at, age } : scatter(age % 1);
    });
  }

  /** Each tail follows the flow back from its head, so a paused world shows them too. */
  draw(context: CanvasRenderingContext2D, pixels: Vec2, velocity: FieldValues, size: Vec2): void {
    const pieceMetres = ((TAIL_PIXELS / TAIL_OPACITIES.length) * size[0]) / pixels[0];
    const ends = this.places;
    context.lineWidth = 1.4;
    for (const opacity of TAIL_OPACITIES) {
      context.beginPath();
      this.#tracers.forEach(({ age }, i) => {
        const from = ends[i] as Vec2;
        const growth = Math.min(8 * age, 8 * (1 - age), 1);
        const to = drift(from, velocity, size, (-growth * pieceMetres) / velocity.limit);
        context.moveTo(from[0] * pixels[0], from[1] * pixels[1]);
        context.lineTo(to[0] * pixels[0], to[1] * pixels[1]);
        ends[i] = to;
      });
      context.strokeStyle = `rgb(255 255 255 / ${opacity})`;
      context.stroke();
    }
  }
}
