import { type Color, decodeFrame, type Frame, type Look } from "../client/index.ts";
import { Texture } from "./gl.ts";
import { Glow } from "./glow.ts";
import { Pass } from "./program.ts";
import compose from "./shaders/compose.glsl";

const DEFAULT_LOOK: Required<Look> = { background: [0, 0, 0], glow: 0.6, ripple: 0.5, ramp: [] };
const BLACK: Color = [0, 0, 0];

/** Paints frames of dye. It owns all that lives in a context, so it is lost along with that. */
export class DyePainter {
  readonly #compose: Pass;
  readonly #glow: Glow;
  #dye?: Texture;
  #ramp?: Texture;
  #values?: Float32Array;
  #loadedFrame?: Frame;
  #loadedRamp?: Color[];

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#compose = new Pass(gl, compose);
    this.#glow = new Glow(gl);
  }

  paint(frame: Frame, look: Look): void {
    const { background, glow, ripple, ramp } = { ...DEFAULT_LOOK, ...look };
    const dye = this.#loadDye(frame);
    const rampUniforms = { ramp: this.#loadRamp(ramp), has_ramp: ramp.length > 0 };
    this.#compose.run(null, {
      dye,
      glow: this.#glow.render(dye, rampUniforms),
      glow_strength: glow,
      background,
      ripple,
      ...rampUniforms,
    });
  }

  #loadDye(frame: Frame): Texture {
    const [rows, columns] = frame.shape;
    if (this.#dye?.width !== columns || this.#dye.height !== rows) {
      this.#dye?.destroy();
      this.#dye = new Texture(this.gl, columns, rows);
      this.#glow.reshape(this.#dye);
    }
    if (frame !== this.#loadedFrame) {
      this.#values = decodeFrame(frame, this.#values);
      this.#dye.upload(this.#values);
      this.#loadedFrame = frame;
    }
    return this.#dye;
  }

  #loadRamp(ramp: Color[]): Texture {
    if (!this.#ramp || ramp !== this.#loadedRamp) {
      const stops = ramp.length > 0 ? ramp : [BLACK];
      this.#ramp?.destroy();
      this.#ramp = new Texture(this.gl, stops.length, 1);
      this.#ramp.upload(new Float32Array(stops.flat()));
      this.#loadedRamp = ramp;
    }
    return this.#ramp;
  }
}
