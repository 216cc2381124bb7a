import type { Cells } from "../client/index.ts";
import { resizable, Texture } from "./gl.ts";
import type { Uniforms } from "./program.ts";

interface Slot<T extends Texture> {
  cells?: Cells;
  texture: (width: number, height: number) => T;
}

/** What shaders/carry.glsl reads: the newest picture, the one loaded before it, and the flow. */
export class Carriage<T extends Texture> {
  readonly #flow: Slot<Texture>["texture"];
  #newest: Slot<T>;
  #earlier: Slot<T>;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    create: (width: number, height: number) => T,
  ) {
    this.#flow = resizable((width, height) => new Texture(gl, width, height, gl.RG16F));
    this.#newest = { texture: resizable(create) };
    this.#earlier = { texture: resizable(create) };
  }

  /** `fill` is called if the picture is new. `share` is how far to carry it, of its flow. */
  load(cells: Cells, share: number, fill: (texture: T) => void): Uniforms {
    const { film, columns, rows, base } = cells;
    const nodes = film?.flow ?? { columns: 1, rows: 1, pitch: 1, pixels: new Float32Array(2) };
    const flow = this.#flow(nodes.columns, nodes.rows);
    if (cells !== this.#newest.cells) {
      [this.#newest, this.#earlier] = [this.#earlier, this.#newest];
      this.#newest.cells = cells;
      fill(this.#newest.texture(columns, rows));
      flow.upload(nodes.pixels, this.gl.RG);
    }

    const picture = this.#newest.texture(columns, rows);
    const before = this.#earlier.cells;
    const follows = before?.field === cells.field && before.epoch === cells.epoch;
    const canCarry = follows && base !== undefined && base < cells.tick;
    return {
      picture,
      flow,
      flow_pitch: nodes.pitch,
      earlier: canCarry ? this.#earlier.texture(before.columns, before.rows) : picture,
      earlier_share: canCarry ? (cells.tick - before.tick) / (cells.tick - base) : 0,
      share: canCarry ? share : 0,
    };
  }
}
