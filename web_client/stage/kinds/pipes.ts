import type { PipesScene, Subscription, World } from "../../client/index.ts";
import { COLOURINGS } from "../../views/pipes/colouring.ts";
import { PipeView } from "../../views/pipes/pipe-view.ts";
import type { Choice } from "../choice.ts";
import { Fittings } from "../fittings.ts";
import { FlatLayout } from "../flat-layout.ts";
import { Motion } from "../motion.ts";
import type { Gesture, Hand } from "../pointers.ts";
import type { Exhibit, ExhibitMaker, Venue } from "./exhibit.ts";
import { type PipeTool, pipeTools } from "./pipes-tools.ts";

// In an upright window the header, and the legend over two rows of tools, would cover fittings.
const UPRIGHT_MARGINS: [number, number] = [56, 154];

/** A pipe world: its network, the fittings on it, and the tools to change it. */
class PipesExhibit implements Exhibit {
  readonly offer = { fields: COLOURINGS, switches: {} };
  readonly layout: FlatLayout;
  readonly hand: Hand = {
    point: (event) => this.layout.locateInside(event),
    grasp: (event) => this.#useTool(event),
    echo: (commands) => this.#view.echo(commands),
    settle: (commands, tick) => this.#view.settle(commands, tick),
  };
  source = "dye";
  readonly #view: PipeView;
  readonly #motion: Motion;
  readonly #fittings: Fittings;
  #tool?: PipeTool;

  constructor(private readonly venue: Venue) {
    const { client, surface, canvas, onPaint, redraw, resubscribe } = venue;
    this.layout = new FlatLayout(surface, redraw);
    this.#fittings = new Fittings(surface);
    this.#motion = new Motion(venue, this.layout, resubscribe);
    this.#view = new PipeView(canvas, this.#motion.track);
    this.#view.on("paint", ({ tick, scale }) => {
      this.#motion.showTick(tick);
      onPaint(scale);
    });
    client.on("cells", (cells) => this.#view.show(cells), surface.signal);
    client.on("change", (change) => this.#view.takeChange(change), surface.signal);
    client.on("summary", (summary) => this.#view.follow(summary), surface.signal);
    client.on("summary", (summary) => this.#fittings.measure(summary), surface.signal);
  }

  get subscription(): Subscription {
    const summary = this.#motion.hasBegun ? 60 : 20;
    return { fields: this.#view.fields, codec: "compact", rate: 30, summary };
  }

  preferredField({ settings }: World): string | undefined {
    return settings.look?.ramp_by;
  }

  choose({ field }: Choice): void {
    this.source = field === "speed" ? "velocity" : field;
    this.#view.setColouring(field === "speed" || field === "pressure" ? field : "dye");
  }

  draw(world: World): void {
    const { size, cells } = world.settings as PipesScene;
    const [width, height] = this.venue.surface.size;
    const margins = height > width ? UPRIGHT_MARGINS : undefined;
    this.layout.begin(world, size[0] / cells[0], { margins });
    this.#view.setWorld(world, this.layout.viewport.isTurned);
    this.venue.scenery.draw(world, this.layout);
    this.#fittings.draw(world, this.layout);
    this.#tool = this.venue.toolbox.offer(world, pipeTools(world));
  }

  #useTool(event: PointerEvent): Gesture | undefined {
    const { client, dip } = this.venue;
    if (!client.world || !this.layout.locateInside(event)) return undefined;
    return this.#tool?.use(client.world, this.layout, event, dip(), this.venue.surface);
  }
}

export async function load(): Promise<ExhibitMaker> {
  return (venue) => new PipesExhibit(venue);
}
