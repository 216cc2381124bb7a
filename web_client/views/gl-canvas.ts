import { Listeners } from "../client/listeners.ts";

interface CanvasEvents {
  /** CSS has given it another size. */
  resize: undefined;
  /** The context is back after a loss, without anything that was made in it. */
  restore: undefined;
}

interface CanvasOptions {
  /** Gives the context up, since a browser has only a few. */
  signal?: AbortSignal;
  /** Shaders then see `SEE_THROUGH` as true, and paint premultiplied alpha. */
  transparent?: boolean;
}

/** A canvas and its WebGL 2 context, for a view to paint in. */
export class GlCanvas extends Listeners<CanvasEvents> {
  /** Returns undefined in a browser without WebGL 2. */
  static create(
    element: HTMLCanvasElement,
    { signal, transparent = false }: CanvasOptions = {},
  ): GlCanvas | undefined {
    const gl = element.getContext("webgl2", {
      alpha: transparent,
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    });
    return gl ? new GlCanvas(element, gl, signal) : undefined;
  }

  private constructor(
    readonly element: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
    signal?: AbortSignal,
  ) {
    super();
    const resizes = new ResizeObserver(() => this.emit("resize", undefined));
    resizes.observe(element);
    signal?.addEventListener("abort", () => {
      resizes.disconnect();
      gl.getExtension("WEBGL_lose_context")?.loseContext();
    });
    // Without this the browser never gives the context back.
    element.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
    element.addEventListener("webglcontextrestored", () => this.emit("restore", undefined));
  }

  /** Gives it this many pixels along each pixel of CSS. */
  fit(ratio: number): void {
    const { element } = this;
    const width = Math.max(1, Math.round(element.clientWidth * ratio));
    const height = Math.max(1, Math.round(element.clientHeight * ratio));
    if (element.width !== width || element.height !== height) {
      element.width = width;
      element.height = height;
    }
  }
}
