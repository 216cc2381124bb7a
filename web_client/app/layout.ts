import type { Point, Pose, World } from "../client/index.ts";
import { outlineImage } from "../views/image-outline.ts";
import { restingPose, type Shape, shapePath, shapeReach } from "../views/shapes.ts";
import { Viewport } from "../views/viewport.ts";
import { place } from "./dom.ts";
import { showToast } from "./notices.ts";

/** A probe at a point is drawn as a ring of this radius. */
export const RING_PIXELS = 12;

interface Pin {
  shape: Shape;
  follow(pose: Pose): void;
}

interface TracedImage extends Pick<Shape, "image" | "invert"> {
  loops: Point[][];
  /** Its path is long, so the last one is kept with the scale that it was for. */
  drawn?: { scale: string; path: string };
}

/** Where each object is on the screen. Elements that are pinned to an object move with it. */
export class Layout {
  viewport = new Viewport([1, 1], [1, 1]);
  #pins = new Map<string, Pin[]>();
  #poses = new Map<string, Pose>();
  readonly #images = new Map<string, TracedImage>();

  /** `redraw` is called when an image's outline, which is empty at first, is ready. */
  constructor(private readonly redraw: () => void) {}

  /** Starts a new drawing, in which every element is to be pinned again. */
  begin(world: World, viewport: Viewport): void {
    this.viewport = viewport;
    this.#pins = new Map();
    for (const name of this.#images.keys()) {
      const object = world.objects.get(name);
      if (!object || !("image" in object)) this.#images.delete(name);
    }
  }

  /** Takes the poses of what is not where the scene puts it. */
  move(poses: Map<string, Pose>): void {
    const names = new Set([...this.#poses.keys(), ...poses.keys()]);
    this.#poses = poses;
    for (const name of names) {
      for (const { shape, follow } of this.#pins.get(name) ?? []) follow(this.#pose(name, shape));
    }
  }

  /** Where an object is now drawn, if it is. */
  drawnPose(name: string): Pose | undefined {
    const pin = this.#pins.get(name)?.[0];
    return pin && this.#pose(name, pin.shape);
  }

  /** Gives a path of the drawing an object's outline. */
  pinOutline(path: Element, name: string, shape: Shape, pointRadius = 0.1): void {
    const { size, pixelsPerMetre } = this.viewport;
    const outline = shape.image
      ? this.#imagePath(name, shape)
      : shapePath(shape, { size, pixelsPerMetre, pointRadius, loops: [] });
    if (path.getAttribute("d") !== outline) path.setAttribute("d", outline);
    path.setAttribute("fill-rule", shape.polygon ? "evenodd" : "nonzero");
    this.#pin(name, shape, ({ position: [x, y], rotation }) => {
      const shift = `${x * pixelsPerMetre} ${y * pixelsPerMetre}`;
      path.setAttribute("transform", `translate(${shift}) rotate(${(rotation * 180) / Math.PI})`);
    });
  }

  pinAtCenter(element: HTMLElement, name: string, shape: Shape): void {
    this.#pin(name, shape, ({ position }) => place(element, this.viewport.toScreen(position)));
  }

  /** `side` is the screen's, whichever way the world is turned. */
  pinBeside(element: HTMLElement, name: string, shape: Shape, side: "above" | "below"): void {
    const { size, isTurned, pixelsPerMetre } = this.viewport;
    const down = side === "below" ? 1 : -1;
    this.#pin(name, shape, ({ position, rotation }) => {
      const [left, top] = this.viewport.toScreen(position);
      const reach = shapeReach(shape, size, rotation, isTurned ? [down, 0] : [0, -down]);
      place(element, [left, top + down * Math.max(reach * pixelsPerMetre, RING_PIXELS)]);
    });
  }

  #pose(name: string, shape: Shape): Pose {
    return this.#poses.get(name) ?? restingPose(shape, this.viewport.size);
  }

  #pin(name: string, shape: Shape, follow: Pin["follow"]): void {
    this.#pins.set(name, [...(this.#pins.get(name) ?? []), { shape, follow }]);
    follow(this.#pose(name, shape));
  }

  #imagePath(name: string, shape: Shape): string {
    const { size, pixelsPerMetre } = this.viewport;
    const traced = this.#trace(name, shape);
    const scale = `${size} ${pixelsPerMetre}`;
    if (traced.drawn?.scale !== scale) {
      const path = shapePath(shape, { size, pixelsPerMetre, pointRadius: 0, loops: traced.loops });
      traced.drawn = { scale, path };
    }
    return traced.drawn.path;
  }

  #trace(name: string, { image = "", invert = false }: Shape): TracedImage {
    const known = this.#images.get(name);
    if (known?.image === image && known.invert === invert) return known;
    const traced: TracedImage = { image, invert, loops: [] };
    this.#images.set(name, traced);
    outlineImage(image, invert).then(
      (loops) => {
        Object.assign(traced, { loops, drawn: undefined });
        this.redraw();
      },
      () => showToast(`This browser cannot draw the image of ${name}.`, "bad"),
    );
    return traced;
  }
}
