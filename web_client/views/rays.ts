import { resizable, Target, type Texture } from "./gl.ts";
import { Pass, type Uniforms } from "./program.ts";
import packing from "./shaders/dye.glsl";
import sun from "./shaders/rays.glsl";
import gather from "./shaders/rays_gather.glsl";
import spread from "./shaders/rays_spread.glsl";

const LONG_SIDE = 192;

/** Sun rays: the dye, smeared away from the sun in two small passes of 8 taps that act as 64. */
export class Rays {
  readonly #gather: Pass;
  readonly #spread: Pass;
  readonly #short: (width: number, height: number) => Target;
  readonly #long: (width: number, height: number) => Target;

  constructor(gl: WebGL2RenderingContext) {
    const create = (width: number, height: number) => new Target(gl, width, height, gl.RGBA8);
    this.#gather = new Pass(gl, packing + sun + gather);
    this.#spread = new Pass(gl, sun + spread);
    this.#short = resizable(create);
    this.#long = resizable(create);
  }

  /** Gives the square roots of the scattered light and, as alpha, of the shadow. */
  render(dye: Texture, rampUniforms: Uniforms): Texture {
    const scale = LONG_SIDE / Math.max(dye.width, dye.height);
    const size = [Math.ceil(scale * dye.width), Math.ceil(scale * dye.height)] as const;
    const [short, long] = [this.#short(...size), this.#long(...size)];
    this.#gather.run(short, { source: dye, ...rampUniforms });
    this.#spread.run(long, { source: short });
    return long;
  }
}
