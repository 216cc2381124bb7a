// The little of WebGL 2 that the views need: textures and vertices. It uses no extension.

type GL = WebGL2RenderingContext;

/** An image, clamped at its edges, and filtered if its format can be. */
export class Texture {
  readonly handle: WebGLTexture;

  constructor(
    protected readonly gl: GL,
    readonly width: number,
    readonly height: number,
    format: GLenum = gl.RGB16F,
  ) {
    this.handle = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    const unfiltered: GLenum[] = [gl.DEPTH_COMPONENT24, gl.RGBA16I, gl.RGBA32F];
    const filter = unfiltered.includes(format) ? gl.NEAREST : gl.LINEAR;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  /** `layout` names the channels, which must be those of the texture's format. */
  upload(values: Float32Array, layout: GLenum = this.gl.RGB): void {
    this.uploadRows(0, this.height, values, layout);
  }

  uploadRows(first: number, end: number, values: Float32Array | Int16Array, layout: GLenum): void {
    const { gl } = this;
    const type = values instanceof Int16Array ? gl.SHORT : gl.FLOAT;
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, this.width, end - first, layout, type, values);
  }

  destroy(): void {
    this.gl.deleteTexture(this.handle);
  }
}

/** A texture that can be drawn to. */
export class Target extends Texture {
  readonly #framebuffer: WebGLFramebuffer;

  constructor(gl: GL, width: number, height: number, format: GLenum = gl.RGB10_A2) {
    super(gl, width, height, format);
    this.#framebuffer = gl.createFramebuffer();
    this.attach(this, gl.COLOR_ATTACHMENT0);
  }

  /** Makes it what is drawn to. */
  bind(): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.#framebuffer);
    this.gl.viewport(0, 0, this.width, this.height);
  }

  /** Sets every channel to `value`, and any depths to the farthest. */
  clear(value = 0): void {
    const { gl } = this;
    this.bind();
    gl.clearColor(value, value, value, value);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  override destroy(): void {
    this.gl.deleteFramebuffer(this.#framebuffer);
    super.destroy();
  }

  protected attach(texture: Texture, point: GLenum): void {
    const { gl } = this;
    this.bind();
    gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture.handle, 0);
  }
}

/** A target with depths, which later passes can read. */
export class DepthTarget extends Target {
  readonly depths: Texture;

  constructor(gl: GL, width: number, height: number, format?: GLenum) {
    super(gl, width, height, format);
    this.depths = new Texture(gl, width, height, gl.DEPTH_COMPONENT24);
    this.attach(this.depths, gl.DEPTH_ATTACHMENT);
  }

  /** From now on its depths are read through a `sampler2DShadow`. */
  compareDepths(): this {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.depths.handle);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    return this;
  }

  override destroy(): void {
    this.depths.destroy();
    super.destroy();
  }
}

/** A target for a shader with two outputs. */
export class TwinTarget extends Target {
  readonly twin: Texture;

  constructor(gl: GL, width: number, height: number) {
    super(gl, width, height);
    this.twin = new Texture(gl, width, height, gl.RGB10_A2);
    this.attach(this.twin, gl.COLOR_ATTACHMENT1);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
  }

  override destroy(): void {
    this.twin.destroy();
    super.destroy();
  }
}

/** Gives a texture of a size, and makes a new one only when that changes. */
export function resizable<T extends Texture>(
  create: (width: number, height: number) => T,
): (width: number, height: number) => T {
  let texture: T | undefined;
  return (width, height) => {
    if (texture?.width === width && texture.height === height) return texture;
    texture?.destroy();
    texture = create(width, height);
    return texture;
  };
}

/** Points or triangles, with a buffer for each input of the vertex shader. */
export class Vertices {
  readonly #array: WebGLVertexArrayObject;
  readonly #buffers: WebGLBuffer[] = [];
  #count = 0;

  constructor(
    protected readonly gl: GL,
    private readonly mode: GLenum,
  ) {
    this.#array = gl.createVertexArray();
  }

  /** The inputs are in the order of their locations. Each has 1 to 4 numbers a vertex. */
  load(count: number, ...inputs: Float32Array[]): this {
    this.#count = count;
    if (count === 0) return this;
    this.whileBound(() => {
      for (const [location, values] of inputs.entries())
        this.loadInput(location, values, values.length / count);
    });
    return this;
  }

  draw(): void {
    if (this.#count > 0) this.whileBound(() => this.drawSome(this.#count));
  }

  destroy(): void {
    for (const buffer of this.#buffers) this.gl.deleteBuffer(buffer ?? null);
    this.gl.deleteVertexArray(this.#array);
  }

  protected whileBound(act: () => void): void {
    this.gl.bindVertexArray(this.#array);
    act();
    this.gl.bindVertexArray(null);
  }

  protected loadInput(location: number, values: Float32Array, width: number): void {
    const { gl } = this;
    this.#buffers[location] ??= gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[location]);
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.DYNAMIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, width, gl.FLOAT, false, 0, 0);
  }

  protected drawSome(count: number): void {
    this.gl.drawArrays(this.mode, 0, count);
  }
}
