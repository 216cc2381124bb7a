import { Listeners } from "../client/listeners.ts";

interface CanvasEvents {
  /** CSS has given it another size. */
  resize: undefined;
  /** The context is back after a loss, without anything that was made in it. */
  restore: undefined;
}

/** A canvas and its WebGL 2 context, for a view to paint in. */
export class GlCanvas extends Listeners<CanvasEvents> {
  /** Returns undefined in a browser without WebGL 2. */
  static create(element: HTMLCanvasElement): GlCanvas | undefined {
    const gl = element.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    return gl ? new GlCanvas(element, gl) : undefined;
  }

  private constructor(
    readonly element: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
  ) {
    super();
    new ResizeObserver(() => this.emit("resize", undefined)).observe(element);
    // Without this the browser never gives the context back.
    element.addEventListener("webglcontextlost", (event) => event.preventDefault());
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
