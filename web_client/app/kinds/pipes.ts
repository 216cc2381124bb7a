import type { PipesScene, Subscription, World } from "../../client/index.ts";
import { COLOURINGS } from "../../views/pipes/colouring.ts";
import { PipeView } from "../../views/pipes/pipe-view.ts";
import type { Choice } from "../choice.ts";
import { Fittings } from "../fittings.ts";
import { FlatLayout } from "../flat-layout.ts";
import { Motion } from "../motion.ts";
import type { Gesture, Hand } from "../pointers.ts";
import { showHint, windowSize } from "../stage.ts";
import { Toolbox } from "../toolbox.ts";
import type { Exhibit, Venue } from "./exhibit.ts";
import { type PipeTool, pipeTools, RemovablePipes } from "./pipe-tools.ts";

// In an upright window the header, and the legend over two rows of tools, would cover fittings.
const UPRIGHT_MARGINS: [number, number] = [56, 154];

/** A pipe world: its network, the fittings on it, and the tools to change it. */
export class PipesExhibit implements Exhibit {
  readonly offer = { fields: COLOURINGS, switches: {} };
  readonly layout: FlatLayout;
  readonly hand: Hand = {
    point: (event) => this.layout.locateInside(event),
    grasp: (event) => this.#useTool(event),
    echo: (commands) => this.#view.echo(commands),
    settle: (commands, tick) => this.#view.settle(commands, tick),
  };
  readonly #view: PipeView;
  readonly #motion: Motion;
  readonly #removable = new RemovablePipes();
  readonly #fittings = new Fittings();
  readonly #toolbox: Toolbox<PipeTool>;

  constructor(private readonly venue: Venue) {
    const { client, canvas, legend, redraw, resubscribe } = venue;
    this.layout = new FlatLayout(redraw);
    this.#toolbox = new Toolbox(redraw);
    this.#motion = new Motion(client, this.layout, resubscribe);
    this.#view = new PipeView(canvas, this.#motion.track);
    this.#view.on("paint", ({ tick, scale }) => {
      this.#motion.showTick(tick);
      legend.draw(scale);
    });
    client.on("cells", (cells) => this.#view.show(cells));
    client.on("change", (change) => this.#view.takeChange(change));
    client.on("summary", (summary) => {
      this.#view.follow(summary);
      this.#fittings.measure(summary);
    });
  }

  get subscription(): Subscription {
    const summary = this.#motion.hasBegun ? 60 : 20;
    return { fields: this.#view.fields, codec: "compact", rate: 30, summary };
  }

  preferredField({ settings }: World): string | undefined {
    return settings.look?.ramp_by;
  }

  choose({ field }: Choice): void {
    this.#view.setColouring(field === "speed" || field === "pressure" ? field : "dye");
  }

  draw(world: World): void {
    const { size, cells } = world.settings as PipesScene;
    const [width, height] = windowSize();
    const margins = height > width ? UPRIGHT_MARGINS : undefined;
    this.layout.begin(world, size[0] / cells[0], { margins });
    this.#view.setWorld(world, this.layout.viewport.isTurned);
    this.venue.scenery.draw(world, this.layout);
    this.#fittings.draw(world, this.layout);
    this.#toolbox.offer(world, pipeTools(world));
    const tool = this.#toolbox.chosen;
    this.venue.palette.offer(tool?.op === "dye");
    const removes = tool?.op === "remove";
    const marked = this.#removable.draw(world, this.layout, removes);
    const hint = removes && marked === 0 ? "You have no pipe to remove" : tool?.hint;
    showHint(hint ?? "", tool !== undefined);
  }

  #useTool(event: PointerEvent): Gesture | undefined {
    const { client, palette } = this.venue;
    if (!client.world || !this.layout.locateInside(event)) return undefined;
    return this.#toolbox.chosen?.use(client.world, this.layout, event, palette.dip());
  }
}
