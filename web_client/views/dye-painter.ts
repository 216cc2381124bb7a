import type { Cells, Color, DyeCommand, Look } from "../client/index.ts";
import { Carriage } from "./carriage.ts";
import { MAX_ECHOES } from "./echo.ts";
import { resizable, Target, Texture } from "./gl.ts";
import { Glow } from "./glow.ts";
import { Pass, type Uniforms } from "./program.ts";
import carry from "./shaders/carry.glsl";
import compose from "./shaders/compose.glsl";
import packing from "./shaders/dye.glsl";
import advance from "./shaders/dye_advance.glsl";
import develop from "./shaders/dye_develop.glsl";
import { toVec2, type Vec2 } from "./vectors.ts";

const DEFAULT_LOOK: Required<Omit<Look, "ramp_by">> = {
  background: [0, 0, 0],
  glow: 0.6,
  ripple: 0.5,
  ramp: [],
};
const BLACK: Color = [0, 0, 0];
const TEXELS_PER_ECHO = 2;

/** What has happened since a picture. */
export interface Since {
  /** How far the fluid has gone, as a share of the picture's flow. */
  share: number;
  /** Strokes, each with its `radius`, in a world of this size. */
  echoes: DyeCommand[];
  size: Vec2;
}

function toRow({ at, to = at, dye, radius = 0 }: DyeCommand): number[] {
  return [...toVec2(at), ...toVec2(to), ...dye, radius];
}

/** Paints compact dye. It owns all that lives in a context, so it is lost along with that. */
export class DyePainter {
  readonly #develop: Pass;
  readonly #advance: Pass;
  readonly #compose: Pass;
  readonly #glow: Glow;
  readonly #carriage: Carriage<Target>;
  readonly #elements: (width: number, height: number) => Texture;
  readonly #advanced: (width: number, height: number) => Target;
  readonly #echoes: Texture;
  #ramp?: Texture;
  #loadedRamp?: Color[];

  /** `composer` is the shader that makes the picture from the dye and its glow. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    composer = compose,
  ) {
    this.#develop = new Pass(gl, packing + develop);
    this.#advance = new Pass(gl, packing + carry + advance);
    this.#compose = new Pass(gl, packing + composer);
    this.#glow = new Glow(gl);
    this.#carriage = new Carriage(gl, (width, height) => new Target(gl, width, height));
    this.#elements = resizable((width, height) => new Texture(gl, width, height, gl.RGBA16I));
    this.#advanced = resizable((width, height) => new Target(gl, width, height));
    this.#echoes = new Texture(gl, TEXELS_PER_ECHO, MAX_ECHOES, gl.RGBA32F);
  }

  /** `extras` are for the composer. Returns the dye that it painted. */
  paint(cells: Cells, since: Since, look: Look, extras: Uniforms = {}): Texture {
    const { background, glow, ripple, ramp } = { ...DEFAULT_LOOK, ...look };
    const dye = this.#presentDye(cells, since);
    const rampUniforms = { ramp: this.#loadRamp(ramp), has_ramp: ramp.length > 0 };
    this.#compose.run(null, {
      dye,
      glow: this.#glow.render(dye, rampUniforms),
      glow_strength: glow,
      background,
      ripple,
      ...rampUniforms,
      ...extras,
    });
    return dye;
  }

  #presentDye(cells: Cells, { share, echoes, size }: Since): Texture {
    const carried = this.#carriage.load(cells, share, (target) => this.#load(cells, target));
    this.#echoes.uploadRows(
      0,
      echoes.length,
      new Float32Array(echoes.flatMap(toRow)),
      this.gl.RGBA,
    );
    const dye = this.#advanced(cells.columns, cells.rows);
    this.#advance.run(dye, {
      ...carried,
      echoes: this.#echoes,
      echo_count: echoes.length,
      world_size: size,
    });
    return dye;
  }

  #load({ film, columns, rows }: Cells, target: Target): void {
    if (!film) throw new Error("dye is painted from compact frames only");
    const elements = this.#elements(columns, rows);
    for (const strip of film.strips) {
      elements.uploadRows(strip.first, strip.end, strip.elements, this.gl.RGBA_INTEGER);
    }
    this.#develop.run(target, { elements });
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
