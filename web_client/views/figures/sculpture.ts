import type { Color } from "../../client/index.ts";
import { add, scale, type Vec3 } from "../vectors.ts";
import { bake, type Figure } from "./figure.ts";

const SIDES = 6;

/** A cut across a body. */
export type Section = [z: number, halfWidth: number, halfHeight: number];

export interface Coat {
  back: Color;
  flank: Color;
  belly: Color;
}

const mirror = ([x, y, z]: Vec3): Vec3 => [-x, y, z];

function blend(from: Color, to: Color, share: number): Color {
  return add(scale(from, 1 - share), scale(to, share));
}

/** An animal at rest, put together from a body and flat parts. */
export class Sculpture {
  readonly #vertices: Vec3[] = [];
  readonly #colours: Color[] = [];
  readonly #corners: number[] = [];

  /** The sections run from the nose to the tail. */
  body(sections: Section[], { back, flank, belly }: Coat): this {
    const first = this.#vertices.length;
    sections.forEach(([z, halfWidth, halfHeight], ring) => {
      for (let side = 0; side < SIDES; side++) {
        const angle = (2 * Math.PI * side) / SIDES;
        const height = Math.cos(angle);
        this.#vertices.push([halfWidth * Math.sin(angle), halfHeight * height, z]);
        this.#colours.push(blend(flank, height > 0 ? back : belly, height * height));
        const here = first + ring * SIDES + side;
        const next = first + ring * SIDES + ((side + 1) % SIDES);
        if (ring > 0) this.#quad(here - SIDES, next - SIDES, next, here);
      }
    });
    return this;
  }

  /** A fin or a wing, stretched between ribs. Its colour runs from the first rib to the last. */
  sheet(ribs: [front: Vec3, rear: Vec3][], root: Color, tip: Color): this {
    ribs.forEach((rib, i) => {
      const here = this.#vertices.length;
      const colour = blend(root, tip, (i / (ribs.length - 1)) ** 2);
      this.#vertices.push(...rib);
      this.#colours.push(colour, colour);
      if (i > 0) this.#quad(here - 2, here - 1, here + 1, here);
    });
    return this;
  }

  /** A sheet on either side. */
  pair(ribs: [front: Vec3, rear: Vec3][], root: Color, tip: Color): this {
    const mirrored = ribs.map(([front, rear]): [Vec3, Vec3] => [mirror(front), mirror(rear)]);
    return this.sheet(ribs, root, tip).sheet(mirrored, root, tip);
  }

  /** `move` gives where a vertex at rest is, at an angle of the cycle. */
  animate(move: (vertex: Vec3, angle: number) => Vec3, lean = 0): Figure {
    const skin = {
      colours: new Float32Array(this.#colours.flat()),
      corners: new Uint32Array(this.#corners),
    };
    return bake(skin, (phase) => this.#vertices.map((v) => move(v, 2 * Math.PI * phase)), lean);
  }

  #quad(a: number, b: number, c: number, d: number): void {
    this.#corners.push(a, b, c, a, c, d);
  }
}
