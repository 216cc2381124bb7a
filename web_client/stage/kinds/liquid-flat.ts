import type { World } from "../../client/index.ts";
import { toSrgb } from "../../views/colours.ts";
import { FlatPainter } from "../../views/liquid/flat-painter.ts";
import { paintSolids, readTank } from "../../views/liquid/tank.ts";
import { toVec2 } from "../../views/vectors.ts";
import { FlatLayout } from "../flat-layout.ts";
import type { Venue } from "./exhibit.ts";
import type { TankDisplay } from "./liquid.ts";
import type { Grip } from "./liquid-gestures.ts";

// The water lies where the tools are, so a window at least this high leaves room for them.
const [MARGIN_PIXELS, ROOMY_PIXELS] = [66, 400];
// Solids are drawn as much larger as cells of this many spacings would need, which hides the
// water's edge beside them.
const CELL_SPACINGS = 0.3;

/** A liquid in 2D, seen from the side, with its solids in the drawing. */
export class FlatTank implements TankDisplay {
  readonly layout: FlatLayout;

  constructor(private readonly venue: Venue) {
    this.layout = new FlatLayout(venue.surface, venue.redraw);
  }

  createPainter(gl: WebGL2RenderingContext): FlatPainter {
    return new FlatPainter(gl);
  }

  draw(world: World): void {
    const margin = this.venue.surface.size[1] >= ROOMY_PIXELS ? MARGIN_PIXELS : 0;
    this.layout.begin(world, CELL_SPACINGS * readTank(world).spacing, {
      staysUpright: true,
      margins: [margin, margin],
    });
    this.venue.scenery.draw(world, this.layout);
    for (const { name, object, paint } of paintSolids(world)) {
      if (object.type !== "body") continue;
      const path = this.venue.surface.find<SVGElement>(`#bodies [data-name="${name}"]`);
      path.style.setProperty("--paint", `rgb(${toSrgb(paint).map((channel) => 255 * channel)})`);
      path.classList.toggle("movable", world.mayMove(name));
    }
  }

  grip(event: MouseEvent): Grip | undefined {
    const at = this.layout.locateInside(event);
    if (!at) return undefined;
    // Of all the drawing, only the bodies that may be moved take pointers.
    const name = event.target instanceof SVGElement ? event.target.dataset.name : undefined;
    const center = name && this.layout.pinnedPlacement(name)?.position;
    return {
      at,
      timeMs: event.timeStamp,
      follow: (each) => this.layout.locate(each),
      body: name && center ? { name, center: toVec2(center) } : undefined,
    };
  }
}
