import { type Figure, FRAMES } from "../figures/figure.ts";
import { Texture } from "../gl.ts";
import { Instances } from "../instances.ts";
import type { Uniforms } from "../program.ts";
import type { Stance } from "./crowd.ts";

// Every device has textures this wide, and as high.
const FRAMES_WIDTH = 2048;
// A detailed figure is drawn for the lowest ids alone.
const MOST_TRIANGLES = 8_000_000;
// The places and the ways of two stances.
const INPUTS = 4;

/** Copies of a figure on the device, as shaders/swarm/figure_place.glsl reads them. */
export class Troupe {
  readonly instances: Instances;
  readonly uniforms: Uniforms;
  readonly #frames: Texture;
  #loaded?: Stance;

  constructor(
    gl: WebGL2RenderingContext,
    readonly figure: Figure,
  ) {
    const { frames, vertexCount, colours, corners, lean } = figure;
    const rows = Math.ceil(frames.length / (3 * FRAMES_WIDTH));
    const texels = new Float32Array(3 * FRAMES_WIDTH * rows);
    texels.set(frames);
    this.#frames = new Texture(gl, FRAMES_WIDTH, rows);
    this.#frames.upload(texels);
    this.instances = new Instances(gl, INPUTS, colours, corners);
    this.uniforms = { frames: this.#frames, frame_count: FRAMES, vertex_count: vertexCount, lean };
  }

  load(from: Stance, to: Stance): void {
    if (to === this.#loaded) return;
    this.#loaded = to;
    const most = Math.floor((3 * MOST_TRIANGLES) / this.figure.corners.length);
    const count = Math.min(to.places.length / 4, most);
    const inputs = [from.places, to.places, from.ways, to.ways];
    this.instances.load(count, ...inputs.map((values) => values.subarray(0, 4 * count)));
  }

  destroy(): void {
    this.#frames.destroy();
    this.instances.destroy();
  }
}
