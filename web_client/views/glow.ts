import { Target, type Texture } from "./gl.ts";
import { Pass, type Uniforms } from "./program.ts";
import packing from "./shaders/dye.glsl";
import down from "./shaders/glow_down.glsl";
import extract from "./shaders/glow_extract.glsl";
import up from "./shaders/glow_up.glsl";

// The pyramid is the same for any resolution of dye, so that the glow reaches as far on each.
const LONG_SIDES = [256, 128, 64, 32, 16, 8];

/** Bloom: the light above 1, blurred down a pyramid and summed back up it. */
export class Glow {
  readonly #extract: Pass;
  readonly #down: Pass;
  readonly #up: Pass;
  #levels: { narrow: Target; sum: Target }[] = [];
  #shapedFor?: Texture;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#extract = new Pass(gl, packing + extract);
    this.#down = new Pass(gl, down);
    this.#up = new Pass(gl, up);
  }

  /** Takes the proportions of the dye. */
  #reshape(dye: Texture): void {
    const { width, height } = dye;
    this.#shapedFor = dye;
    for (const { narrow, sum } of this.#levels) {
      narrow.destroy();
      sum.destroy();
    }
    this.#levels = LONG_SIDES.map((side) => {
      const scale = side / Math.max(width, height);
      const create = () => new Target(this.gl, Math.ceil(width * scale), Math.ceil(height * scale));
      return { narrow: create(), sum: create() };
    });
  }

  render(dye: Texture, rampUniforms: Uniforms): Texture {
    if (dye !== this.#shapedFor) this.#reshape(dye);
    let latest = dye;
    for (const { narrow } of this.#levels) {
      if (latest === dye) this.#extract.run(narrow, { source: dye, ...rampUniforms });
      else this.#down.run(narrow, { source: latest });
      latest = narrow;
    }
    for (const { narrow, sum } of this.#levels.slice(0, -1).reverse()) {
      this.#up.run(sum, { wide: latest, narrow });
      latest = sum;
    }
    return latest;
  }
}
