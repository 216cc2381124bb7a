import type { Cells } from "../client/index.ts";
import { resizable, type Target, Texture } from "./gl.ts";
import { Pass } from "./program.ts";
import packing from "./shaders/dye.glsl";
import develop from "./shaders/dye_develop.glsl";

/** Turns a compact frame of three channels into a texture that shaders/dye.glsl unpacks. */
export class Developer {
  readonly #pass: Pass;
  readonly #elements: (width: number, height: number) => Texture;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#pass = new Pass(gl, packing + develop);
    this.#elements = resizable((width, height) => new Texture(gl, width, height, gl.RGBA16I));
  }

  develop({ film, columns, rows }: Cells, target: Target): void {
    if (!film) throw new Error("dye is painted from compact frames only");
    const elements = this.#elements(columns, rows);
    for (const strip of film.strips) {
      elements.uploadRows(strip.first, strip.end, strip.elements, this.gl.RGBA_INTEGER);
    }
    this.#pass.run(target, { elements });
  }
}
