import type { FieldValues } from "../field-values.ts";
import type { Layers } from "../fields.ts";
import type { Vec2 } from "../vectors.ts";
import { drawArrows } from "./arrows.ts";
import { Tracers } from "./tracers.ts";

const MAX_PIXEL_RATIO = 2;

/** Arrows and tracers, on a canvas of their own that follows the field's in the document. */
export class FlowOverlay {
  readonly #canvas = document.createElement("canvas");
  readonly #tracers = new Tracers();

  constructor(under: HTMLCanvasElement) {
    this.#canvas.className = "flow";
    this.#canvas.setAttribute("aria-hidden", "true");
    under.after(this.#canvas);
  }

  /** `size` is the world's, and `seconds` its time since the last painting. */
  paint(layers: Layers, velocity: FieldValues, size: Vec2, seconds: number): void {
    const pixels: Vec2 = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const context = this.#clear(pixels);
    if (!context) return;
    if (layers.tracers) {
      this.#tracers.populate(pixels);
      this.#tracers.advance(velocity, size, seconds);
      this.#tracers.draw(context, pixels, velocity, size);
    }
    if (layers.arrows) drawArrows(context, pixels, velocity);
  }

  destroy(): void {
    this.#canvas.remove();
  }

  #clear(pixels: Vec2): CanvasRenderingContext2D | null {
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [Math.round(pixels[0] * ratio), Math.round(pixels[1] * ratio)];
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    // Thousands of short strokes are quicker drawn by the processor than sent to a weak GPU.
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context?.setTransform(ratio, 0, 0, -ratio, 0, height);
    context?.clearRect(-1, -1, pixels[0] + 2, pixels[1] + 2);
    return context;
  }
}
