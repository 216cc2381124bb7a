import type { Point, World } from "../client/index.ts";
import { Viewport } from "../views/viewport.ts";
import { find } from "./dom.ts";

/** The rectangle of the window that shows the world: the canvas, and the drawing over it. */
export class Stage {
  readonly element = find("#stage");
  viewport = new Viewport([1, 1], [1, 1]);

  fit({ settings: { size, cells } }: World): void {
    this.viewport = new Viewport(size, [this.element.clientWidth, this.element.clientHeight]);
    const { pixelsPerMetre, isTurned } = this.viewport;
    const [width, height] = [size[0] * pixelsPerMetre, size[1] * pixelsPerMetre];
    const picture = find("#picture");
    picture.style.width = `${width}px`;
    picture.style.height = `${height}px`;
    picture.style.setProperty("--cell", `${width / cells[0]}px`);
    picture.classList.toggle("turned", isTurned);
    find("#drawing").setAttribute("viewBox", `0 ${-height} ${width} ${height}`);
  }

  locate(event: MouseEvent): Point {
    return this.viewport.toWorld([event.clientX, event.clientY]);
  }
}
