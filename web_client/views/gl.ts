// The little of WebGL 2 that full-screen passes need. It uses no extension.

import type { Color } from "../client/index.ts";
import common from "./shaders/common.glsl";
import screen from "./shaders/screen.glsl";

type GL = WebGL2RenderingContext;

const PREAMBLE = "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n";

/** A filtered image, clamped at its edges. */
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
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  /** `layout` names the channels, which must be those of the texture's format. */
  upload(values: Float32Array, layout: GLenum = this.gl.RGB): void {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, this.width, this.height, layout, gl.FLOAT, values);
  }

  destroy(): void {
    this.gl.deleteTexture(this.handle);
  }
}

/** A texture that a pass can draw to. */
export class Target extends Texture {
  readonly framebuffer: WebGLFramebuffer;

  constructor(gl: GL, width: number, height: number) {
    super(gl, width, height, gl.RGB10_A2);
    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.handle, 0);
  }

  override destroy(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    super.destroy();
  }
}

export type Uniforms = Record<string, Texture | Color | number | boolean>;

/** A fragment shader, run over a whole target. */
export class Pass {
  readonly #program: WebGLProgram;
  readonly #locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: GL,
    fragment: string,
  ) {
    this.#program = gl.createProgram();
    const logs = [
      this.#attach(gl.VERTEX_SHADER, screen),
      this.#attach(gl.FRAGMENT_SHADER, common + fragment),
    ];
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error([...logs, gl.getProgramInfoLog(this.#program)].join("\n"));
    }
  }

  /** A null target is the canvas. */
  run(target: Target | null, uniforms: Uniforms): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
    const { width, height } = target ?? gl.canvas;
    gl.viewport(0, 0, width, height);
    gl.useProgram(this.#program);

    let unit = 0;
    for (const [name, value] of Object.entries(uniforms)) {
      const location = this.#locate(name);
      if (value instanceof Texture) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, value.handle);
        gl.uniform1i(location, unit++);
      } else if (Array.isArray(value)) {
        gl.uniform3fv(location, value);
      } else {
        gl.uniform1f(location, Number(value));
      }
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** Returns the compiler's log. */
  #attach(type: GLenum, source: string): string | null {
    const { gl } = this;
    const shader = gl.createShader(type);
    if (!shader) return null;
    gl.shaderSource(shader, PREAMBLE + source);
    gl.compileShader(shader);
    gl.attachShader(this.#program, shader);
    return gl.getShaderInfoLog(shader);
  }

  #locate(name: string): WebGLUniformLocation | null {
    if (!this.#locations.has(name)) {
      this.#locations.set(name, this.gl.getUniformLocation(this.#program, name));
    }
    return this.#locations.get(name) ?? null;
  }
}
