import { resizable, Texture } from "../gl.ts";
import type { Uniforms } from "../program.ts";
import type { Vec2 } from "../vectors.ts";
import type { Vessel } from "./fixtures.ts";
import { indexTanks } from "./tank-index.ts";

const [TANKS_PER_ROW, TEXELS_PER_TANK] = [64, 2];
const TILES: Vec2 = [256, 256];
// As the shader numbers them.
const OUTLINES: Vessel["outline"][] = ["box", "circle", "other"];

function toTexels({ center, reach, share, outline }: Vessel): number[] {
  return [...center, ...reach, share, OUTLINES.indexOf(outline), 0, 0];
}

/** The tanks, as shaders/pipes/tanks.glsl reads them. */
export class TankTextures {
  readonly #table: (width: number, height: number) => Texture;
  readonly #index: Texture;
  #loaded?: { vessels: Vessel[]; uniforms: Uniforms };
  #indexedPlaces = "";

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#table = resizable((width, height) => new Texture(gl, width, height, gl.RGBA32F));
    this.#index = new Texture(gl, ...TILES, gl.RGBA16I);
  }

  load(vessels: Vessel[], size: Vec2): Uniforms {
    if (vessels !== this.#loaded?.vessels) {
      const uniforms = { tanks: this.#tabulate(vessels), tank_index: this.#locate(vessels, size) };
      this.#loaded = { vessels, uniforms };
    }
    return this.#loaded.uniforms;
  }

  #tabulate(vessels: Vessel[]): Texture {
    const rows = Math.ceil(vessels.length / TANKS_PER_ROW) || 1;
    const table = this.#table(TEXELS_PER_TANK * TANKS_PER_ROW, rows);
    const values = new Float32Array(4 * table.width * rows);
    values.set(vessels.flatMap(toTexels));
    table.upload(values, this.gl.RGBA);
    return table;
  }

  // Levels change far more often than places do.
  #locate(vessels: Vessel[], size: Vec2): Texture {
    const places = String([size, vessels.map(({ center, reach }) => [center, reach])]);
    if (places !== this.#indexedPlaces)
      this.#index.uploadRows(0, TILES[1], indexTanks(vessels, size, TILES), this.gl.RGBA_INTEGER);
    this.#indexedPlaces = places;
    return this.#index;
  }
}
