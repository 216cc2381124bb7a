import { find } from "../common/find.ts";
import type { Vec2 } from "../views/vectors.ts";
import { fromMarkup } from "./dom.ts";

// A stage of this width, or of this height under a finger, has smaller wheels and captions.
const SMALL_PIXELS = 440;

export type Tone = "good" | "bad";

export interface SurfaceOptions {
  signal: AbortSignal;
  /** It fills the window, under a page's controls. */
  isFullPage: boolean;
  say(text: string, tone: Tone): void;
}

/** The elements that one world is shown in. They leave the page when `signal` aborts. */
export class Surface {
  readonly root = fromMarkup("#surface");
  /** It takes the pointers. In its middle is the picture: the canvas, and the drawing over it. */
  readonly pad = this.find("#stage");
  readonly signal: AbortSignal;
  readonly isFullPage: boolean;
  readonly say: SurfaceOptions["say"];
  isWatchOnly = false;
  isClickThrough = false;
  fills = false;
  brush = 1;
  isCovered = false;

  constructor(parent: ParentNode, { signal, isFullPage, say }: SurfaceOptions) {
    this.signal = signal;
    this.isFullPage = isFullPage;
    this.say = say;
    this.root.classList.toggle("full-page", isFullPage);
    parent.prepend(this.root);
    signal.addEventListener("abort", () => this.root.remove());
  }

  get size(): Vec2 {
    return [this.pad.clientWidth, this.pad.clientHeight];
  }

  find<E extends Element = HTMLElement>(selector: string): E {
    return find<E>(selector, this.root);
  }

  /** From the window's pixels to its own, which differ in size too where a page has scaled it. */
  toLocal({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): Vec2 {
    const box = this.pad.getBoundingClientRect();
    const [width, height] = this.size;
    return [
      ((clientX - box.left) * width) / box.width,
      ((clientY - box.top) * height) / box.height,
    ];
  }

  /** All in pixels. `middle` is how far down the surface its centre is. */
  sizePicture(
    [width, height]: Vec2,
    { cell = 0, isTurned = false, middle = height / 2 } = {},
  ): void {
    const [across, down] = this.size;
    const isLow = down <= SMALL_PIXELS && matchMedia("(pointer: coarse)").matches;
    this.root.classList.toggle("small", across <= SMALL_PIXELS || isLow);
    const spare = isTurned ? [across - height, down - width] : [across - width, down - height];
    this.root.classList.toggle("barred", this.isFullPage && Math.max(...spare) > 1);
    const picture = this.find("#picture");
    picture.style.top = `${middle}px`;
    picture.style.width = `${width}px`;
    picture.style.height = `${height}px`;
    picture.style.setProperty("--cell", `${cell}px`);
    picture.classList.toggle("turned", isTurned);
    this.find("#drawing").setAttribute("viewBox", `0 ${-height} ${width} ${height}`);
  }

  /** The picture shows the solver's own solids, which the drawing is then not to hide. */
  uncoverSolids(isUncovered: boolean): void {
    this.pad.classList.toggle("shows-solids", isUncovered);
  }
}
