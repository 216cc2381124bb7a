import type { Point, World } from "../client/index.ts";
import { outlineImage } from "../views/image-outline.ts";
import { angleOf, type Placement, toPlacement } from "../views/placement.ts";
import { restingPose, type Shape, shapePath, shapeReach } from "../views/shapes.ts";
import { toVec2, type Vec2 } from "../views/vectors.ts";
import { type Framing, Viewport } from "../views/viewport.ts";
import { place } from "./dom.ts";
import { essentialReach } from "./essentials.ts";
import { KINDS } from "./kinds/index.ts";
import { Layout, RING_PIXELS } from "./layout.ts";
import type { Surface } from "./surface.ts";

interface TracedImage extends Pick<Shape, "image" | "invert"> {
  loops: Point[][];
  /** Its path is long, so the last one is kept with the scale that it was for. */
  drawn?: { scale: string; path: string };
}

/** The layout of a 2D world, whose objects are all drawn as vectors. */
export class FlatLayout extends Layout {
  readonly outlinesSolids = true;
  viewport = new Viewport([1, 1], [1, 1]);
  readonly #images = new Map<string, TracedImage>();

  /** `redraw` is called when an image's outline, which is empty at first, is ready. */
  constructor(
    private readonly surface: Surface,
    private readonly redraw: () => void,
  ) {
    super();
  }

  /**
   * Starts a new drawing, in which every element is to be pinned again. `cell` is how coarse the
   * solver's solids are, in metres.
   */
  begin(world: World, cell: number, framing?: Framing): void {
    const { surface } = this;
    const mayCrop = surface.fills && KINDS[world.settings.kind].mayCrop;
    const essential = mayCrop ? essentialReach(world) : undefined;
    const framed = surface.isFullPage
      ? { ...framing, essential }
      : { staysUpright: true, covers: surface.isCovered };
    this.viewport = new Viewport(toVec2(world.settings.size), surface.size, framed);
    const { size, pixelsPerMetre, isTurned, center } = this.viewport;
    const pixels: Vec2 = [size[0] * pixelsPerMetre, size[1] * pixelsPerMetre];
    surface.sizePicture(pixels, { cell: cell * pixelsPerMetre, isTurned, middle: center[1] });
    this.unpinAll();
    for (const name of this.#images.keys()) {
      const object = world.objects.get(name);
      if (!object || !("image" in object)) this.#images.delete(name);
    }
  }

  toScreen(point: Point): Vec2 {
    return this.viewport.toScreen(toVec2(point));
  }

  /** The point under a pointer, which may be outside the world. */
  locate(event: MouseEvent): Vec2 {
    return this.viewport.toWorld(this.surface.toLocal(event));
  }

  /** Null for a pointer outside the world. */
  locateInside(event: MouseEvent): Vec2 | null {
    const at = this.locate(event);
    return this.viewport.contains(at) ? at : null;
  }

  pinOutline(path: Element, name: string, shape: Shape, pointRadius = 0.1): void {
    const { size, pixelsPerMetre } = this.viewport;
    const outline = shape.image
      ? this.#imagePath(name, shape)
      : shapePath(shape, { size, pixelsPerMetre, pointRadius, loops: [] });
    if (path.getAttribute("d") !== outline) path.setAttribute("d", outline);
    path.setAttribute("fill-rule", shape.polygon ? "evenodd" : "nonzero");
    this.pin(name, shape, (placement) => {
      const [x, y] = placement.position;
      const shift = `${x * pixelsPerMetre} ${y * pixelsPerMetre}`;
      const degrees = (angleOf(placement) * 180) / Math.PI;
      path.setAttribute("transform", `translate(${shift}) rotate(${degrees})`);
    });
  }

  /** Gives a path the outline of a shape that is no object, and is neither moved nor turned. */
  drawOutline(path: Element, shape: Shape): void {
    const { size, pixelsPerMetre } = this.viewport;
    const [x, y] = restingPose(shape, size).position;
    path.setAttribute("d", shapePath(shape, { size, pixelsPerMetre, pointRadius: 0, loops: [] }));
    path.setAttribute("transform", `translate(${x * pixelsPerMetre} ${y * pixelsPerMetre})`);
  }

  /** `side` is the screen's, whichever way the world is turned. */
  pinBeside(element: HTMLElement, name: string, shape: Shape, side: "above" | "below"): void {
    const { size, isTurned, pixelsPerMetre } = this.viewport;
    const down = side === "below" ? 1 : -1;
    this.pin(name, shape, (placement) => {
      const [left, top] = this.toScreen(placement.position);
      const reach = shapeReach(shape, size, angleOf(placement), isTurned ? [down, 0] : [0, -down]);
      place(element, [left, top + down * Math.max(reach * pixelsPerMetre, RING_PIXELS)]);
    });
  }

  protected resting(_name: string, shape: Shape): Placement {
    return toPlacement(restingPose(shape, this.viewport.size));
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
      () => this.surface.say(`This browser cannot draw the image of ${name}.`, "bad"),
    );
    return traced;
  }
}
