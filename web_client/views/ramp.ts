import type { Color } from "../client/index.ts";
import { Texture } from "./gl.ts";

const BLACK: Color = [0, 0, 0];

/** A ramp of colours as a texture, which is made again only for another ramp. */
export class Ramp {
  #texture?: Texture;
  #loaded?: Color[];

  constructor(private readonly gl: WebGL2RenderingContext) {}

  load(ramp: Color[]): Texture {
    if (!this.#texture || ramp !== this.#loaded) {
      const stops = ramp.length > 0 ? ramp : [BLACK];
      this.#texture?.destroy();
      this.#texture = new Texture(this.gl, stops.length, 1);
      this.#texture.upload(new Float32Array(stops.flat()));
      this.#loaded = ramp;
    }
    return this.#texture;
  }
}
