import type { SceneObject, World } from "../client/index.ts";
import type { Shape } from "../views/shapes.ts";
import { KeyedChildren } from "./dom.ts";
import type { Layout } from "./layout.ts";
import type { Surface } from "./surface.ts";

type Drawn = Extract<SceneObject, { type: "obstacle" | "gate" | "body" | "emitter" | "drain" }>;

// From the bottom up. All the rims lie under all the bodies, so obstacles that touch look like one,
// and a gate slides in behind them.
const LAYERS: [selector: string, type: Drawn["type"]][] = [
  ["#mouths", "emitter"],
  ["#drains", "drain"],
  ["#bodies", "body"],
  ["#gate-rims", "gate"],
  ["#gates", "gate"],
  ["#obstacle-rims", "obstacle"],
  ["#obstacles", "obstacle"],
];

export function createPath(name: string): SVGPathElement {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.dataset.name = name;
  return path;
}

/** Draws the solids, the drains and the mouths of the emitters, as vectors that are always sharp. */
export class Outlines {
  readonly #layers: { type: Drawn["type"]; paths: KeyedChildren<string, SVGPathElement> }[];

  constructor(surface: Surface) {
    this.#layers = LAYERS.map(([selector, type]) => ({
      type,
      paths: new KeyedChildren(surface.find(selector), createPath),
    }));
  }

  draw(world: World, layout: Layout): void {
    for (const { type, paths } of this.#layers) {
      const shapes = new Map<string, Shape>();
      const isDrawn = layout.outlinesSolids || type === "emitter" || type === "drain";
      for (const [name, object] of world.objects) {
        if (isDrawn && object.type === type) shapes.set(name, object);
      }
      paths.update(shapes, (path, shape, name) => layout.pinOutline(path, name, shape));
    }
  }
}
