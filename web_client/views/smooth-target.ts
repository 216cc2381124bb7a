import { DepthTarget } from "./gl.ts";

// Every device has this many.
const SAMPLES = 4;

/** A target that may take several samples in each pixel. It holds their mean after `resolve`. */
export class SmoothTarget extends DepthTarget {
  // Not a # field, since the constructor of `Target` binds it before those exist.
  private readonly sampled?: { framebuffer: WebGLFramebuffer; stores: WebGLRenderbuffer[] };

  constructor(gl: WebGL2RenderingContext, width: number, height: number, isSmooth: boolean) {
    super(gl, width, height);
    if (!isSmooth) return;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const attach = (format: GLenum, point: GLenum) => {
      const store = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, store);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, store);
      return store;
    };
    const colours = attach(gl.RGB10_A2, gl.COLOR_ATTACHMENT0);
    const depths = attach(gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT);
    this.sampled = { framebuffer, stores: [colours, depths] };
  }

  override bind(): void {
    super.bind();
    if (this.sampled) this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.sampled.framebuffer);
  }

  resolve(): void {
    const { gl, width, height, sampled } = this;
    if (!sampled) return;
    super.bind();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, sampled.framebuffer);
    const both = gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT;
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, both, gl.NEAREST);
  }

  override destroy(): void {
    for (const store of this.sampled?.stores ?? []) this.gl.deleteRenderbuffer(store);
    this.gl.deleteFramebuffer(this.sampled?.framebuffer ?? null);
    super.destroy();
  }
}
