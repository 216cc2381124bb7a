import { type GridScene, Stroke, type Subscription, type World } from "../../client/index.ts";
import { FIELDS, fieldsNeeded, isFieldName, type Layers } from "../../views/fields.ts";
import { FieldView } from "../../views/grid/field-view.ts";
import type { Choice } from "../choice.ts";
import { FlatLayout } from "../flat-layout.ts";
import { Motion } from "../motion.ts";
import { type Gesture, type Hand, strokeGesture } from "../pointers.ts";
import type { Tool } from "../toolbox.ts";
import type { Exhibit, ExhibitMaker, Venue } from "./exhibit.ts";

const STIR: Tool = { label: "Stir", hint: "Drag to stir", op: "force", takesBrush: true };
const STIR_IN_DYE: Tool = { ...STIR, op: "dye", takesColour: true };
const DYE: Tool = { ...STIR_IN_DYE, label: "Dye", hint: "Drag to paint without stirring" };

/** A grid world: a field, with the objects drawn where they were at the tick that it shows. */
class GridExhibit implements Exhibit {
  readonly offer = {
    fields: FIELDS,
    switches: { arrows: { label: "Arrows" }, tracers: { label: "Tracers" } },
  };
  readonly layout: FlatLayout;
  readonly hand: Hand = {
    point: (event) => this.layout.locateInside(event),
    grasp: (event) => this.#stir(event),
    echo: (commands) => this.#view.echo(commands),
    settle: (commands, tick) => this.#view.settle(commands, tick),
  };
  readonly #view: FieldView;
  readonly #motion: Motion;
  #layers: Layers = { field: "dye", arrows: false, tracers: false };

  constructor(private readonly venue: Venue) {
    const { client, surface, canvas, onPaint, redraw, resubscribe } = venue;
    this.layout = new FlatLayout(surface, redraw);
    this.#motion = new Motion(venue, this.layout, resubscribe);
    this.#view = new FieldView(canvas);
    this.#view.on("paint", ({ tick, scale, arrowSpeed }) => {
      this.#motion.showTick(tick);
      onPaint(scale, arrowSpeed);
    });
    client.on("cells", (cells) => this.#view.show(cells), surface.signal);
    client.on("summary", (summary) => this.#view.follow(summary), surface.signal);
  }

  /** Summaries carry the poses, so where something moves each frame gets one of its own. */
  get subscription(): Subscription {
    return {
      fields: fieldsNeeded(this.#layers),
      codec: "compact",
      rate: 30,
      summary: this.#motion.hasBegun ? 60 : 10,
    };
  }

  get source(): string {
    return this.#layers.field;
  }

  choose({ field, switches }: Choice): void {
    this.#layers = {
      field: isFieldName(field) ? field : "dye",
      arrows: switches.includes("arrows"),
      tracers: switches.includes("tracers"),
    };
    this.#view.setLayers(this.#layers);
    this.venue.surface.uncoverSolids(field === "solid");
  }

  draw(world: World): void {
    const settings = world.settings as GridScene;
    this.layout.begin(world, settings.size[0] / settings.cells[0]);
    this.#view.setWorld(world);
    this.venue.scenery.draw(world, this.layout);
    const stirs = world.may("force") ? [world.may("dye") ? STIR_IN_DYE : STIR] : [];
    this.venue.toolbox.offer(world, [...stirs, DYE]);
  }

  #stir(event: PointerEvent): Gesture | undefined {
    const { client, dip, surface, toolbox } = this.venue;
    const at = this.layout.locateInside(event);
    if (!client.world || !at) return undefined;
    const stroke = new Stroke(
      client.world,
      dip(),
      { at, timeMs: event.timeStamp },
      { scale: surface.brush, strength: toolbox.chosen === DYE ? 0 : 1 },
    );
    return strokeGesture(stroke, (each) => this.layout.locate(each));
  }
}

export async function load(): Promise<ExhibitMaker> {
  return (venue) => new GridExhibit(venue);
}
