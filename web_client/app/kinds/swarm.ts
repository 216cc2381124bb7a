import type { Point, Subscription, World } from "../../client/index.ts";
import { loadFigure } from "../../views/figures/load.ts";
import { along, meetMiddleOfBox } from "../../views/space/picking.ts";
import { readHabitat } from "../../views/swarm/habitat.ts";
import { SWARM_LAYERS, type SwarmLayer, SwarmView } from "../../views/swarm/swarm-view.ts";
import { clampInto, toVec3 } from "../../views/vectors.ts";
import type { Choice } from "../choice.ts";
import { FlatLayout } from "../flat-layout.ts";
import { showToast } from "../notices.ts";
import type { Gesture, Hand } from "../pointers.ts";
import { SpaceLayout } from "../space-layout.ts";
import { showHint, stage } from "../stage.ts";
import { Steering } from "../steering.ts";
import { Toolbox } from "../toolbox.ts";
import type { Exhibit, Venue } from "./exhibit.ts";
import { Lures } from "./swarm-lures.ts";
import { type Press, type SwarmTool, swarmTools } from "./swarm-tools.ts";

const CAMERA_HINT = "Drag beside it to look around";

/** A swarm world, in 2D or 3D, and the tools to play with it. */
export class SwarmExhibit implements Exhibit {
  readonly offer = { fields: SWARM_LAYERS, switches: {} };
  readonly layout: FlatLayout | SpaceLayout;
  readonly hand: Hand = {
    point: (event) => this.#locate(event),
    grasp: (event) => this.#grasp(event),
    hover: (event, at) => this.#aim(event.pointerId, at, false),
  };
  readonly #view: SwarmView;
  readonly #toolbox: Toolbox<SwarmTool>;
  readonly #lures: Lures;

  constructor(
    private readonly venue: Venue,
    world: World,
  ) {
    const { client, canvas, redraw, resubscribe } = venue;
    const space = world.settings.size.length === 3 ? new SpaceLayout() : undefined;
    this.layout = space ?? new FlatLayout(redraw);
    if (space) {
      const steering = new Steering(space.camera);
      this.hand.steer = (event) => steering.grasp(event);
      space.camera.on("move", redraw);
    }
    this.#toolbox = new Toolbox(redraw);
    this.#lures = new Lures(client, (error) => showToast(error.message, "bad"));
    this.#view = new SwarmView(canvas, client, space?.camera);
    this.#view.on("paint", ({ placements }) => this.layout.move(placements));
    this.#view.on("subscription", resubscribe);
    document.addEventListener("visibilitychange", () => this.#lures.dropAll());
    stage.addEventListener("dragover", (event) => event.preventDefault());
    stage.addEventListener("drop", (event) => this.#takeModel(event));
  }

  get subscription(): Subscription {
    return this.#view.subscription;
  }

  choose({ field }: Choice): void {
    this.#view.setLayer(field as SwarmLayer);
  }

  draw(world: World): void {
    const { layout } = this;
    const { grain, species } = readHabitat(world);
    stage.classList.toggle("sea", species === "fish");
    if (layout instanceof SpaceLayout) layout.begin(world, grain);
    else layout.begin(world, 0);
    this.venue.scenery.draw(world, layout);
    this.#toolbox.offer(world, swarmTools(world));
    const tool = this.#toolbox.chosen;
    if (!tool?.bait) this.#lures.dropAll();
    this.venue.palette.offer(false);
    const hints = [tool?.hint, this.hand.steer && CAMERA_HINT];
    showHint(hints.filter(Boolean).join(" · "), tool !== undefined);
  }

  /** In 3D a pointer is halfway along its ray's way through the world. */
  #locate(event: PointerEvent): Point | null {
    const { layout } = this;
    if (layout instanceof FlatLayout) return layout.locateInside(event);
    const size = toVec3(this.venue.client.world?.settings.size ?? [0, 0]);
    const ray = layout.camera.rayThrough([event.clientX, event.clientY]);
    const distance = meetMiddleOfBox(ray, size);
    if (event.buttons === 0) stage.classList.toggle("over-nothing", distance === Infinity);
    return distance < Infinity ? clampInto(along(ray, distance), size) : null;
  }

  #aim(pointer: number, at: Point | null, isPressed: boolean): void {
    const { world } = this.venue.client;
    const bait = world && at ? this.#toolbox.chosen?.bait?.(world, at, isPressed) : undefined;
    this.#lures.aim(pointer, bait);
  }

  #grasp(event: PointerEvent): Gesture | undefined {
    const [{ world }, tool] = [this.venue.client, this.#toolbox.chosen];
    const at = this.#locate(event);
    if (!world || !tool || !at || (event.shiftKey && this.hand.steer)) return undefined;
    let latest = at;
    const follow = (each: PointerEvent) => {
      latest = this.#locate(each) ?? latest;
      return latest;
    };
    const press = { at, timeMs: event.timeStamp, follow };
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
    if (!file) return;
    loadFigure(file).then(
      (figure) => this.#view.setFigure(figure),
      (error: Error) => showToast(`${file.name}: ${error.message}`, "bad"),
    );
  }
}
