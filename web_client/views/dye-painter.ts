import type { Cells, DyeCommand, Look } from "../client/index.ts";
import { Carriage } from "./carriage.ts";
import { Developer } from "./developer.ts";
import { MAX_ECHOES } from "./echo.ts";
import { resizable, Target, Texture } from "./gl.ts";
import { Glow } from "./glow.ts";
import { DEFAULT_LOOK } from "./look.ts";
import { Pass, type Uniforms } from "./program.ts";
import { Ramp } from "./ramp.ts";
import { Rays } from "./rays.ts";
import carry from "./shaders/carry.glsl";
import compose from "./shaders/compose.glsl";
import packing from "./shaders/dye.glsl";
import advance from "./shaders/dye_advance.glsl";
import { toVec2, type Vec2 } from "./vectors.ts";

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
  readonly #developer: Developer;
  readonly #advance: Pass;
  readonly #compose: Pass;
  readonly #glow: Glow;
  readonly #rays?: Rays;
  readonly #carriage: Carriage<Target>;
  readonly #advanced: (width: number, height: number) => Target;
  readonly #echoes: Texture;
  readonly #ramp: Ramp;

  /** `composer` is the shader that makes the picture from the dye and its glow. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    composer = compose,
  ) {
    this.#developer = new Developer(gl);
    this.#ramp = new Ramp(gl);
    this.#advance = new Pass(gl, packing + carry + advance);
    this.#compose = new Pass(gl, packing + composer);
    this.#glow = new Glow(gl);
    if (composer === compose) this.#rays = new Rays(gl);
    this.#carriage = new Carriage(gl, (width, height) => new Target(gl, width, height));
    this.#advanced = resizable((width, height) => new Target(gl, width, height));
    this.#echoes = new Texture(gl, TEXELS_PER_ECHO, MAX_ECHOES, gl.RGBA32F);
  }

  /** `extras` are for the composer. Returns the dye that it painted. */
  paint(cells: Cells, since: Since, look: Look, extras: Uniforms = {}): Texture {
    const { background, glow, rays, ripple, ramp } = { ...DEFAULT_LOOK, ...look };
    const dye = this.#presentDye(cells, since);
    const rampUniforms = { ramp: this.#ramp.load(ramp), has_ramp: ramp.length > 0 };
    this.#compose.run(null, {
      dye,
      glow: this.#glow.render(dye, rampUniforms),
      glow_strength: glow,
      rays: (rays > 0 && this.#rays?.render(dye, rampUniforms)) || dye,
      rays_strength: rays,
      background,
      ripple,
      ...rampUniforms,
      ...extras,
    });
    return dye;
  }

  #presentDye(cells: Cells, { share, echoes, size }: Since): Texture {
    const carried = this.#carriage.load(cells, share, (target) =>
      this.#developer.develop(cells, target),
    );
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
}
