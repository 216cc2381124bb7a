import type { Point } from "../client/index.ts";
import type { Placement, Placements } from "../views/placement.ts";
import type { Shape } from "../views/shapes.ts";
import { clampInto, type Vec2 } from "../views/vectors.ts";
import { place } from "./dom.ts";

/** A probe at a point is drawn as a ring of this radius. */
export const RING_PIXELS = 12;

interface Pin {
  shape: Shape;
  follow(placement: Placement): void;
}

/** Where each object is on the screen. Elements that are pinned to an object move with it. */
export abstract class Layout {
  /** Whether solids belong in the drawing. If not, the picture under it has them. */
  abstract readonly outlinesSolids: boolean;
  #pins = new Map<string, Pin[]>();
  #placements: Placements = new Map();

  abstract toScreen(point: Point): Vec2;

  /** Gives a path of the drawing an object's outline. */
  abstract pinOutline(path: Element, name: string, shape: Shape, pointRadius?: number): void;

  abstract pinBeside(
    element: HTMLElement,
    name: string,
    shape: Shape,
    side: "above" | "below",
  ): void;

  /** It stays within a world of this size, though the object slides out. */
  pinAtCenter(element: HTMLElement, name: string, shape: Shape, size: Point): void {
    this.pin(name, shape, ({ position }) =>
      place(element, this.toScreen(clampInto(position, size))),
    );
  }

  /** Takes the placements of what is not where the scene puts it. */
  move(placements: Placements): void {
    const names = new Set([...this.#placements.keys(), ...placements.keys()]);
    this.#placements = placements;
    for (const name of names) {
      for (const { shape, follow } of this.#pins.get(name) ?? [])
        follow(this.placementOf(name, shape));
    }
  }

  /** Where an object is now drawn. */
  placementOf(name: string, shape: Shape): Placement {
    return this.#placements.get(name) ?? this.resting(name, shape);
  }

  /** The same for an object that has something pinned to it, with the shape that it had then. */
  pinnedPlacement(name: string): Placement | undefined {
    const pin = this.#pins.get(name)?.[0];
    return pin && this.placementOf(name, pin.shape);
  }

  /** Where the scene puts an object. */
  protected abstract resting(name: string, shape: Shape): Placement;

  protected pin(name: string, shape: Shape, follow: Pin["follow"]): void {
    this.#pins.set(name, [...(this.#pins.get(name) ?? []), { shape, follow }]);
    follow(this.placementOf(name, shape));
  }

  protected unpinAll(): void {
    this.#pins = new Map();
  }
}
