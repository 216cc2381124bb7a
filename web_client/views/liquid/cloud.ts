import type { Picture } from "../../client/index.ts";
import { resizable, Texture, Vertices } from "../gl.ts";
import type { Levels } from "./levels.ts";

const WALL_TINT = [0.75, 0.3, 0.55];

/** A picture, with all that the viewer has worked out from it. */
export interface Dressed {
  picture: Picture;
  tints: Float32Array;
  traits: Float32Array;
  levels: Levels;
}

/** A picture on the device, as shaders/particle.glsl reads it. It is lost with its context. */
export class Cloud {
  readonly particles: Vertices;
  readonly walls: Vertices;
  levels: Texture;
  readonly #levelsOfSize: (columns: number, rows: number) => Texture;
  #loaded?: Dressed;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.particles = new Vertices(gl, gl.POINTS);
    this.walls = new Vertices(gl, gl.POINTS);
    this.#levelsOfSize = resizable((columns, rows) => new Texture(gl, columns, rows, gl.R16F));
    this.levels = this.#levelsOfSize(1, 1);
  }

  load(dressed: Dressed): void {
    if (dressed === this.#loaded) return;
    const { picture, tints, traits, levels } = dressed;
    const { count, positions, before } = picture;
    this.particles.load(count, before?.positions ?? positions, positions, tints, traits);
    this.levels = this.#levelsOfSize(levels.columns, levels.rows);
    this.levels.upload(levels.heights, this.gl.RED);
    if (picture.boundary !== this.#loaded?.picture.boundary) this.#loadWalls(picture);
    this.#loaded = dressed;
  }

  #loadWalls({ boundary = new Float32Array(), dimensions }: Picture): void {
    const count = boundary.length / dimensions;
    const tints = new Float32Array(3 * count).map((_, i) => WALL_TINT[i % 3] as number);
    this.walls.load(count, boundary, boundary, tints);
  }
}
