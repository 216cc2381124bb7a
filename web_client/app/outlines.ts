import type { World } from "../client/index.ts";
import { shapePath } from "../views/shapes.ts";
import type { Viewport } from "../views/viewport.ts";
import { find } from "./dom.ts";

/**
 * Draws the obstacles and the mouths of the emitters, as vectors that are sharp at any size. All
 * the obstacles are one path, so that those that touch look like one body.
 */
export function drawOutlines(world: World, { pixelsPerMetre }: Viewport): void {
  const paths = { obstacle: "", emitter: "" };
  for (const object of world.objects.values()) {
    if (object.type === "obstacle" || object.type === "emitter") {
      paths[object.type] += shapePath(object, pixelsPerMetre);
    }
  }
  find("#obstacle-rims").setAttribute("d", paths.obstacle);
  find("#obstacles").setAttribute("d", paths.obstacle);
  find("#mouths").setAttribute("d", paths.emitter);
}
