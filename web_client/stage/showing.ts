import type { Client, Paint, Point, World } from "../client/index.ts";
import type { Scale } from "../views/fields.ts";
import type { GlCanvas } from "../views/gl-canvas.ts";
import { beforeNextPaint } from "../views/paint.ts";
import { Ambience } from "./ambience.ts";
import { Captions } from "./captions.ts";
import type { Company } from "./company.ts";
import type { Exhibit, ExhibitMaker } from "./kinds/exhibit.ts";
import { KINDS } from "./kinds/index.ts";
import { Marks } from "./marks.ts";
import { type Gesture, Pointers } from "./pointers.ts";
import { Sampler } from "./sampler.ts";
import { Scenery } from "./scenery.ts";
import type { Surface } from "./surface.ts";
import type { Toolbox } from "./toolbox.ts";

/** Fetches the code for a kind of world, and that for 3D only if the world has depth. */
export async function loadExhibit(world: World): Promise<ExhibitMaker> {
  return (await KINDS[world.settings.kind].fetchCode()).load(world);
}

/** What a stage lends to the showing of a world. */
export interface Host {
  client: Client;
  surface: Surface;
  canvas: GlCanvas;
  toolbox: Toolbox;
  company: Company;
  dip(): Paint;
  keptClear(): Element[];
  redraw(): void;
  resubscribe(): void;
  onPaint(scale?: Scale, arrowSpeed?: number): void;
  onPress(): void;
}

/** An exhibit, with what all kinds of world have in common. It lasts as long as its surface. */
export class Showing {
  readonly surface: Surface;
  readonly exhibit: Exhibit;
  readonly captions: Captions;
  readonly sampler: Sampler;
  readonly ambience: Ambience;
  readonly #marks: Marks;

  constructor(
    private readonly host: Host,
    makeExhibit: ExhibitMaker,
  ) {
    const { client, surface, company } = host;
    const { signal } = surface;
    // A script may send thousands of changes a second. One drawing shows them all.
    const redraw = beforeNextPaint(host.redraw);
    const scenery = new Scenery(client, surface);
    this.surface = surface;
    this.exhibit = makeExhibit({ ...host, scenery, redraw });
    this.captions = new Captions(surface, host.keptClear);
    this.sampler = new Sampler(client, signal);
    this.ambience = new Ambience(surface);
    this.#marks = new Marks(surface);
    new Pointers(
      client,
      surface,
      { ...this.exhibit.hand, grasp: (e) => this.#grasp(e) },
      host.onPress,
    );

    client.on("change", redraw, signal);
    client.on("summary", (summary) => scenery.takeSummary(summary), signal);
    client.on("summary", () => this.captions.spread(), signal);
    client.on("event", (event) => scenery.announce(event), signal);
    client.on("presence", () => company.draw(this.exhibit.layout), signal);
  }

  draw(world: World): void {
    const { surface, toolbox, company } = this.host;
    this.exhibit.draw(world);
    this.#marks.draw(this.exhibit.layout, toolbox.chosenAdded?.marks?.(world));
    this.captions.spread();
    company.draw(this.exhibit.layout);
    surface.root.classList.toggle("watching", surface.isWatchOnly);
    surface.root.classList.toggle("click-through", surface.isClickThrough);
    surface.root.classList.toggle("may-play", toolbox.chosen !== undefined);
  }

  #grasp(event: PointerEvent): Gesture | undefined {
    const { client, surface, toolbox, dip } = this.host;
    const { hand, layout } = this.exhibit;
    const tool = toolbox.chosenAdded;
    if (!tool) return hand.grasp(event);
    const [world, at] = [client.world, hand.point(event)];
    if (tool.marks) {
      const isForCamera = hand.steer && !this.#marks.under(event);
      return isForCamera ? undefined : tool.sweep((each) => this.#marks.under(each), event);
    }
    if (!world || !at) return undefined;
    let latest: Point = at;
    const follow = (each: PointerEvent) => {
      latest = hand.point(each) ?? latest;
      return latest;
    };
    const draft = surface.find<SVGPathElement>("#draft");
    return tool.use({
      world,
      event,
      at,
      paint: dip(),
      brush: surface.brush,
      layout,
      draft,
      follow,
    });
  }
}
