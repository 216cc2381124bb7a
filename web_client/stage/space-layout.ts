import type { Point, World } from "../client/index.ts";
import { type Placement, toWorld } from "../views/placement.ts";
import type { Shape } from "../views/shapes.ts";
import { Camera } from "../views/space/camera.ts";
import { convexHull } from "../views/space/hull.ts";
import { type Mesh, Meshes, restingPlacement } from "../views/space/meshes.ts";
import { toVec3, type Vec2 } from "../views/vectors.ts";
import { place } from "./dom.ts";
import { Layout } from "./layout.ts";
import type { Surface } from "./surface.ts";

// The outline of a larger mesh is taken from a sample of about this many of its corners.
const OUTLINE_CORNERS = 1000;

/** The layout of a 3D world, as its camera sees it. An outline is the hull around a shape. */
export class SpaceLayout extends Layout {
  readonly outlinesSolids = false;
  readonly camera = new Camera();
  readonly #meshes = new Meshes();
  #spacing = 1;
  #height = 1;

  constructor(private readonly surface: Surface) {
    super();
  }

  /**
   * Starts a new drawing, in which every element is to be pinned again. `spacing` is how thin a
   * shape may be drawn, in metres.
   */
  begin(world: World, spacing: number): void {
    const pixels = this.surface.size;
    this.#spacing = spacing;
    this.#height = pixels[1];
    this.surface.sizePicture(pixels);
    this.camera.fit(toVec3(world.settings.size), pixels);
    this.#meshes.keep(world.objects);
    this.unpinAll();
  }

  meshOf(name: string, shape: Shape): Mesh {
    return this.#meshes.get(name, shape, this.#spacing);
  }

  toScreen(point: Point): Vec2 {
    return this.camera.toScreen(toVec3(point));
  }

  pinOutline(path: Element, name: string, shape: Shape): void {
    // The drawing's y points up.
    const write = ([left, top]: Vec2) => `${left.toFixed(1)},${(this.#height - top).toFixed(1)}`;
    this.pin(name, shape, (placement) => {
      path.setAttribute("d", `M${this.#outline(name, shape, placement).map(write).join(" ")}Z`);
    });
  }

  pinBeside(element: HTMLElement, name: string, shape: Shape, side: "above" | "below"): void {
    this.pin(name, shape, (placement) => {
      const [left, top] = this.toScreen(placement.position);
      const tops = this.#outline(name, shape, placement).map((corner) => corner[1]);
      place(element, [left, (side === "above" ? Math.min : Math.max)(top, ...tops)]);
    });
  }

  protected resting(name: string, shape: Shape): Placement {
    return restingPlacement(shape, this.meshOf(name, shape));
  }

  #outline(name: string, shape: Shape, placement: Placement): Vec2[] {
    const { corners } = this.meshOf(name, shape);
    const stride = Math.ceil(corners.length / OUTLINE_CORNERS);
    const sample = corners.filter((_, i) => i % stride === 0);
    return convexHull(sample.map((corner) => this.toScreen(toWorld(placement, corner))));
  }
}
