import { Vertices } from "./gl.ts";

/** Copies of one mesh. What `load` takes is for each copy, and the next input is a vertex's colour. */
export class Instances extends Vertices {
  readonly #corners: WebGLBuffer;
  readonly #cornerCount: number;

  constructor(
    gl: WebGL2RenderingContext,
    inputCount: number,
    colours: Float32Array,
    corners: Uint32Array,
  ) {
    super(gl, gl.TRIANGLES);
    this.#corners = gl.createBuffer();
    this.#cornerCount = corners.length;
    this.whileBound(() => {
      for (let location = 0; location < inputCount; location++) gl.vertexAttribDivisor(location, 1);
      this.loadInput(inputCount, colours, 3);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#corners);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    });
  }

  override destroy(): void {
    this.gl.deleteBuffer(this.#corners);
    super.destroy();
  }

  protected override drawSome(count: number): void {
    const { gl } = this;
    gl.drawElementsInstanced(gl.TRIANGLES, this.#cornerCount, gl.UNSIGNED_INT, 0, count);
  }
}
