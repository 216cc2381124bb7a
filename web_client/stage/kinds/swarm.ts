import type { Point, Subscription, World } from "../../client/index.ts";
import { loadFigure } from "../../views/figures/load.ts";
import { readHabitat } from "../../views/swarm/habitat.ts";
import { SWARM_LAYERS, type SwarmLayer, SwarmView } from "../../views/swarm/swarm-view.ts";
import { clampInto, toVec3 } from "../../views/vectors.ts";
import type { Choice } from "../choice.ts";
import { FlatLayout } from "../flat-layout.ts";
import type { Gesture, Hand } from "../pointers.ts";
import type { SpaceLayout } from "../space-layout.ts";
import type { Exhibit, ExhibitMaker, Venue } from "./exhibit.ts";
import { Lures } from "./swarm-lures.ts";
import { type Press, type SwarmTool, swarmTools } from "./swarm-tools.ts";

type Space = typeof import("./space.ts");

const CAMERA_HINT = "Drag beside it to look around";

/** A swarm world, in 2D or 3D, and the tools to play with it. */
class SwarmExhibit implements Exhibit {
  readonly offer = { fields: SWARM_LAYERS, switches: {} };
  readonly layout: FlatLayout | SpaceLayout;
  readonly hand: Hand = {
    point: (event) => this.#locate(event),
    grasp: (event) => this.#grasp(event),
    hover: (event, at) => this.#aim(event.pointerId, at, false),
  };
  readonly #view: SwarmView;
  #tool?: SwarmTool;
  readonly #lures: Lures;

  constructor(
    private readonly venue: Venue,
    private readonly space?: Space,
  ) {
    const { client, surface, canvas, redraw, resubscribe } = venue;
    const { pad, signal } = surface;
    const deep = space && new space.SpaceLayout(surface);
    this.layout = deep ?? new FlatLayout(surface, redraw);
    if (space && deep) {
      const steering = new space.Steering(surface, deep.camera);
      this.hand.steer = (event) => steering.grasp(event);
      deep.camera.on("move", redraw);
    }
    this.#lures = new Lures(client, (error) => surface.say(error.message, "bad"), signal);
    this.#view = new SwarmView(canvas, client, deep?.camera);
    this.#view.on("paint", ({ placements }) => this.layout.move(placements));
    this.#view.on("paint", ({ scale }) => venue.onPaint(scale));
    this.#view.on("subscription", resubscribe);
    document.addEventListener("visibilitychange", () => this.#lures.dropAll(), { signal });
    signal.addEventListener("abort", () => this.#view.close());
    pad.addEventListener("dragover", (event) => event.preventDefault());
    pad.addEventListener("drop", (event) => this.#takeModel(event));
  }

  get subscription(): Subscription {
    return this.#view.subscription;
  }

  get source(): string | undefined {
    const isMapped =
      this.layout instanceof FlatLayout && this.subscription.fields?.includes("density_map");
    return isMapped ? "density_map" : undefined;
  }

  choose({ field }: Choice): void {
    this.#view.setLayer(field as SwarmLayer);
  }

  draw(world: World): void {
    const { layout } = this;
    const { grain, species } = readHabitat(world);
    this.venue.surface.pad.classList.toggle("sea", species === "fish");
    if (layout instanceof FlatLayout) layout.begin(world, 0);
    else layout.begin(world, grain);
    this.venue.scenery.draw(world, layout);
    this.#tool = this.venue.toolbox.offer(world, swarmTools(world));
    if (!this.#tool?.bait) this.#lures.dropAll();
    if (this.hand.steer) this.venue.toolbox.addHint(CAMERA_HINT);
  }

  /** In 3D a pointer is halfway along its ray's way through the world. */
  #locate(event: MouseEvent): Point | null {
    const { layout } = this;
    if (layout instanceof FlatLayout) return layout.locateInside(event);
    const { along, meetMiddleOfBox } = this.space as Space;
    const size = toVec3(this.venue.client.world?.settings.size ?? [0, 0]);
    const ray = layout.camera.rayThrough(this.venue.surface.toLocal(event));
    const distance = meetMiddleOfBox(ray, size);
    if (event.buttons === 0)
      this.venue.surface.pad.classList.toggle("over-nothing", distance === Infinity);
    return distance < Infinity ? clampInto(along(ray, distance), size) : null;
  }

  #aim(pointer: number, at: Point | null, isPressed: boolean): void {
    const { world } = this.venue.client;
    const bait = world && at ? this.#tool?.bait?.(world, at, isPressed) : undefined;
    this.#lures.aim(pointer, bait);
  }

  #grasp(event: PointerEvent): Gesture | undefined {
    const [{ world }, tool] = [this.venue.client, this.#tool];
    const at = this.#locate(event);
    if (!world || !tool || !at || (event.shiftKey && this.hand.steer)) return undefined;
    let latest = at;
    const follow = (each: PointerEvent) => {
      latest = this.#locate(each) ?? latest;
      return latest;
    };
    const press = { at, timeMs: event.timeStamp, brush: this.venue.surface.brush, follow };
    return tool.use ? tool.use(world, press, this.layout) : this.#pull(event, press);
  }

  /** A mouse goes on to hover, and a finger does not. */
  #pull({ pointerId, pointerType }: PointerEvent, { at, follow }: Press): Gesture {
    const aim = (to: Point | null) => {
      this.#aim(pointerId, to, true);
      return [];
    };
    return {
      begin: () => aim(at),
      move: (event) => aim(follow(event)),
      end: () => (pointerType === "touch" ? aim(null) : []),
    };
  }

  #takeModel(event: DragEvent): void {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (!file || file.type.startsWith("image/")) return;
    loadFigure(file).then(
      (figure) => this.#view.setFigure(figure),
      (error: Error) => this.venue.surface.say(`${file.name}: ${error.message}`, "bad"),
    );
  }
}

export async function load(world: World): Promise<ExhibitMaker> {
  const space = world.settings.size.length === 3 ? await import("./space.ts") : undefined;
  return (venue) => new SwarmExhibit(venue, space);
}
