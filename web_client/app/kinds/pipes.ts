import type { PipesScene, Subscription, World } from "../../client/index.ts";
import { COLOURINGS, PipeView } from "../../views/pipes/pipe-view.ts";
import type { Choice } from "../choice.ts";
import { Fittings } from "../fittings.ts";
import { FlatLayout } from "../flat-layout.ts";
import type { Gesture, Hand } from "../pointers.ts";
import { showHint } from "../stage.ts";
import { Toolbox } from "../toolbox.ts";
import type { Exhibit, Venue } from "./exhibit.ts";
import { type PipeTool, pipeTools } from "./pipe-tools.ts";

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
  readonly #fittings = new Fittings();
  readonly #toolbox: Toolbox<PipeTool>;

  constructor(private readonly venue: Venue) {
    const { client, canvas, legend, redraw } = venue;
    this.layout = new FlatLayout(redraw);
    this.#toolbox = new Toolbox(redraw);
    this.#view = new PipeView(canvas);
    this.#view.on("paint", (scale) => legend.draw(scale));
    client.on("cells", (cells) => this.#view.show(cells));
    client.on("change", (change) => this.#view.takeChange(change));
    client.on("summary", (summary) => {
      this.#view.follow(summary);
      this.#fittings.measure(summary);
    });
  }

  get subscription(): Subscription {
    return { fields: this.#view.fields, codec: "compact", rate: 30, summary: 20 };
  }

  choose({ field }: Choice): void {
    this.#view.setColouring(field === "speed" || field === "pressure" ? field : "dye");
  }

  draw(world: World): void {
    const { size, cells } = world.settings as PipesScene;
    this.layout.begin(world, size[0] / cells[0]);
    this.#view.setWorld(world, this.layout.viewport.isTurned);
    this.venue.scenery.draw(world, this.layout);
    this.#fittings.draw(world, this.layout);
    this.#toolbox.offer(world, pipeTools(world));
    const tool = this.#toolbox.chosen;
    this.venue.palette.offer(tool?.op === "dye");
    showHint(tool?.hint ?? "", tool !== undefined);
  }

  #useTool(event: PointerEvent): Gesture | undefined {
    const { client, palette } = this.venue;
    if (!client.world || !this.layout.locateInside(event)) return undefined;
    return this.#toolbox.chosen?.use(client.world, this.layout, event, palette.dip());
  }
}
