import { atMostEvery } from "../client/throttle.ts";
import type { Surface } from "./surface.ts";

const SPILL_MS = 120;
// It is blurred while this small, which costs far less than to blur the window.
const PIXELS = 32;
// Each picture is mixed into the last, so that the light drifts and does not flicker.
const NEW_SHARE = 0.3;

/** Fills what a picture leaves of a page with a dim, soft spill of its light. */
export class Ambience {
  readonly spill = atMostEvery(SPILL_MS, () => this.#spill());
  readonly #canvas = Object.assign(document.createElement("canvas"), { id: "ambience" });

  constructor(private readonly surface: Surface) {
    Object.assign(this.#canvas, { width: PIXELS, height: PIXELS, ariaHidden: "true" });
    surface.signal.addEventListener("abort", this.spill.cancel);
  }

  #spill(): void {
    const { pad, root } = this.surface;
    if (!root.matches(".barred:not(.see-through)")) {
      this.#canvas.remove();
      return;
    }
    const pen = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
    const { width, height } = this.#canvas;
    pen.globalAlpha = this.#canvas.isConnected ? NEW_SHARE : 1;
    pen.filter = "blur(2px)";
    pen.imageSmoothingQuality = "medium";
    if (this.surface.find("#picture").classList.contains("turned"))
      pen.setTransform(0, 1, -1, 0, width, 0);
    else pen.resetTransform();
    pen.drawImage(
      this.surface.find<HTMLCanvasElement>("#picture canvas"),
      -4,
      -4,
      width + 8,
      height + 8,
    );
    if (!this.#canvas.isConnected) pad.after(this.#canvas);
  }
}
