import { type Target, Texture, type Vertices } from "./gl.ts";
import common from "./shaders/common.glsl";
import fragmentStart from "./shaders/fragment.glsl";
import screen from "./shaders/screen.glsl";

type GL = WebGL2RenderingContext;

const PREAMBLE = "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n";

export type Uniforms = Record<string, Texture | readonly number[] | number | boolean>;

/** How a fragment meets what the target holds. */
export type Merge = "replace" | "nearest" | "sum" | "largest" | "over";

function setMerge(gl: GL, merge: Merge): void {
  const turn = (feature: GLenum, isOn: boolean) =>
    isOn ? gl.enable(feature) : gl.disable(feature);
  turn(gl.DEPTH_TEST, merge === "nearest");
  turn(gl.BLEND, merge !== "nearest" && merge !== "replace");
  gl.blendEquation(merge === "largest" ? gl.MAX : gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, merge === "over" ? gl.ONE_MINUS_SRC_ALPHA : gl.ONE);
}

/** A vertex shader and a fragment shader. Both may read the target's size from `pixels`. */
export class Program {
  readonly #program: WebGLProgram;
  #isChecked = false;
  readonly #locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    protected readonly gl: GL,
    vertex: string,
    fragment: string,
    private readonly merge: Merge,
  ) {
    this.#program = gl.createProgram();
    const seeThrough = `const bool SEE_THROUGH = ${gl.getContextAttributes()?.alpha ?? false};\n`;
    this.#attach(gl.VERTEX_SHADER, vertex);
    this.#attach(gl.FRAGMENT_SHADER, seeThrough + fragmentStart + fragment);
    gl.linkProgram(this.#program);
  }

  /** A null target is the canvas. */
  draw(target: Target | null, vertices: Vertices, uniforms: Uniforms): void {
    this.prepare(target, uniforms);
    vertices.draw();
  }

  protected prepare(target: Target | null, uniforms: Uniforms): void {
    const { gl } = this;
    if (!this.#isChecked) this.#check();
    const { width, height } = target ?? gl.canvas;
    if (target) {
      target.bind();
    } else {
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, width, height);
    }
    setMerge(gl, this.merge);
    gl.useProgram(this.#program);
    gl.uniform2f(this.#locate("pixels"), width, height);

    let unit = 0;
    for (const [name, value] of Object.entries(uniforms)) {
      const location = this.#locate(name);
      if (!location) continue;
      if (value instanceof Texture) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, value.handle);
        gl.uniform1i(location, unit++);
      } else if (typeof value === "object") {
        gl[`uniform${value.length as 2 | 3 | 4}fv`](location, value);
      } else {
        gl.uniform1f(location, Number(value));
      }
    }
  }

  // Asking waits for the compiler. Left until the first use, all the programs compile together.
  #check(): void {
    const { gl } = this;
    this.#isChecked = true;
    if (gl.getProgramParameter(this.#program, gl.LINK_STATUS) || gl.isContextLost()) return;
    const logs = gl.getAttachedShaders(this.#program)?.map((each) => gl.getShaderInfoLog(each));
    throw new Error([...(logs ?? []), gl.getProgramInfoLog(this.#program)].join("\n"));
  }

  #attach(type: GLenum, source: string): void {
    const { gl } = this;
    const shader = gl.createShader(type);
    if (!shader) return;
    gl.shaderSource(shader, PREAMBLE + source);
    gl.compileShader(shader);
    gl.attachShader(this.#program, shader);
  }

  #locate(name: string): WebGLUniformLocation | null {
    if (!this.#locations.has(name)) {
      this.#locations.set(name, this.gl.getUniformLocation(this.#program, name));
    }
    return this.#locations.get(name) ?? null;
  }
}

/** A fragment shader, run over a whole target. */
export class Pass extends Program {
  constructor(gl: GL, fragment: string, merge: Merge = "replace") {
    super(gl, screen, common + fragment, merge);
  }

  /** A null target is the canvas. */
  run(target: Target | null, uniforms: Uniforms): void {
    this.prepare(target, uniforms);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }
}
