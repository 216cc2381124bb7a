import type { Shape } from "../views/shapes.ts";
import { KeyedChildren } from "./dom.ts";
import { type Layout, RING_PIXELS } from "./layout.ts";
import { createPath } from "./outlines.ts";
import type { Surface } from "./surface.ts";

/** A mark over each object that the chosen tool can pick, whatever its shape. */
export class Marks {
  readonly #paths: KeyedChildren<string, SVGPathElement>;

  constructor(private readonly surface: Surface) {
    this.#paths = new KeyedChildren(surface.find("#removable"), createPath);
  }

  draw(layout: Layout, shapes?: Map<string, Shape>): void {
    this.surface.root.classList.toggle("picking", shapes !== undefined);
    this.#paths.update(shapes ?? new Map<string, Shape>(), (path, shape, name) =>
      layout.pinOutline(path, name, shape, RING_PIXELS),
    );
  }

  /** The name of the topmost one at a place in the window. */
  under({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): string | undefined {
    const root = this.surface.root.getRootNode() as ShadowRoot;
    const mark = root.elementFromPoint(clientX, clientY)?.closest<SVGElement>("#removable > *");
    return mark?.dataset.name;
  }
}
