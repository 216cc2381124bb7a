import type { Frame, Look } from "../client/index.ts";
import { DyePainter } from "./dye-painter.ts";
import { beforeNextPaint } from "./paint.ts";

// More pixels than this along a cell of dye cost time and show nothing new.
const MAX_PIXELS_PER_CELL = 4;
// But a coarse world needs this many along its width for its curves to look smooth.
const SMOOTH_WIDTH = 1024;

/**
 * Shows a grid world's dye on a canvas, at the size that CSS gives it. It holds one frame, the
 * newest, and decodes it only when the browser is ready to paint, so a slow device skips frames.
 */
export class DyeView {
  readonly #canvas: HTMLCanvasElement;
  #painter?: DyePainter;
  #frame?: Frame;
  #look: Look = {};
  readonly #schedule = beforeNextPaint(() => this.#frame && this.#paint(this.#frame));

  /** Returns undefined in a browser without WebGL 2. */
  static create(canvas: HTMLCanvasElement): DyeView | undefined {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    return gl ? new DyeView(canvas, gl) : undefined;
  }

  private constructor(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext) {
    this.#canvas = canvas;
    this.#painter = new DyePainter(gl);
    new ResizeObserver(() => this.#schedule()).observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never gives the context back.
      event.preventDefault();
      this.#painter = undefined;
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#painter = new DyePainter(gl);
      this.#schedule();
    });
  }

  show(frame: Frame): void {
    this.#frame = frame;
    this.#schedule();
  }

  setLook(look: Look): void {
    if (look === this.#look) return;
    this.#look = look;
    this.#schedule();
  }

  #paint(frame: Frame): void {
    const canvas = this.#canvas;
    const usefulWidth = Math.max(frame.shape[1] * MAX_PIXELS_PER_CELL, SMOOTH_WIDTH);
    const ratio = Math.min(devicePixelRatio, usefulWidth / canvas.clientWidth);
    const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
    const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    this.#painter?.paint(frame, this.#look);
    canvas.dataset.tick = String(frame.tick);
  }
}
