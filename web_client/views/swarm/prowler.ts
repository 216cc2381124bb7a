import { add, cross, length, normalize, scale, subtract, type Vec3 } from "../vectors.ts";
import type { Stance } from "./crowd.ts";

// In its own lengths: how far it travels while it comes round, and in one cycle.
const [TURNING_WAY, STRIDE] = [0.25, 1.6];
const [IDLE_HERTZ, FASTEST_HERTZ] = [0.45, 3];

/** A predator is an attractor, which has only a place. This gives it a heading and a cycle. */
export class Prowler {
  #heading: Vec3 = [1, 0, 0];
  #phase = 0;
  #last?: { position: Vec3; seconds: number };

  /** `size` is its length, and `seconds` the world's time. */
  follow(position: Vec3, size: number, seconds: number): Stance {
    const last = this.#last ?? { position, seconds };
    this.#last = { position, seconds };
    const way = subtract(position, last.position);
    const lengths = length(way) / size;
    if (lengths > 0) this.#turnTowards(normalize(way), 1 - Math.exp(-lengths / TURNING_WAY));
    const passed = Math.max(seconds - last.seconds, 0);
    const cycles = Math.min(IDLE_HERTZ * passed + lengths / STRIDE, FASTEST_HERTZ * passed);
    this.#phase = (this.#phase + cycles) % 1;
    return {
      places: Float32Array.of(...position, this.#phase),
      ways: Float32Array.of(...this.#heading, 0),
    };
  }

  #turnTowards(course: Vec3, share: number): void {
    const heading = this.#heading;
    const axis = cross(heading, course);
    const angle = 2 * Math.atan2(length(subtract(course, heading)), length(add(course, heading)));
    // Straight astern, either way round will do.
    const aside = normalize(cross(length(axis) > 1e-6 ? axis : [0, 0, 1], heading));
    const turned = add(
      scale(heading, Math.cos(share * angle)),
      scale(aside, Math.sin(share * angle)),
    );
    this.#heading = length(turned) > 0 ? normalize(turned) : course;
  }
}
