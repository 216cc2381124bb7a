import {
  type Change,
  type GridScene,
  PoseTrack,
  Stroke,
  type Subscription,
  type Summary,
  type World,
} from "../../client/index.ts";
import { FieldView } from "../../views/field-view.ts";
import { FIELDS, fieldsNeeded, isFieldName, type Layers } from "../../views/fields.ts";
import { angleOf, toPlacements } from "../../views/placement.ts";
import { toVec2 } from "../../views/vectors.ts";
import type { Choice } from "../choice.ts";
import { FlatLayout } from "../flat-layout.ts";
import { type Gesture, type Hand, strokeGesture } from "../pointers.ts";
import { showHint, uncoverSolids } from "../stage.ts";
import type { Exhibit, Venue } from "./exhibit.ts";

/** A grid world: a field, with the objects drawn where they were at the tick that it shows. */
export class GridExhibit implements Exhibit {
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
  readonly #track = new PoseTrack();
  #layers: Layers = { field: "dye", arrows: false, tracers: false };
  #tick = 0;
  #hasMotion = false;

  constructor(private readonly venue: Venue) {
    const { client, canvas, legend, redraw } = venue;
    this.layout = new FlatLayout(redraw);
    this.#view = new FieldView(canvas);
    this.#view.on("paint", ({ tick, scale, arrowSpeed }) => {
      this.#showTick(tick);
      legend.draw(scale, arrowSpeed);
    });
    client.on("cells", (cells) => this.#view.show(cells));
    client.on("summary", (summary) => this.#takeSummary(summary));
    client.on("change", (change) => this.#takeChange(change));
  }

  /** Summaries carry the poses, so where something moves each frame gets one of its own. */
  get subscription(): Subscription {
    return {
      fields: fieldsNeeded(this.#layers),
      codec: "compact",
      rate: 30,
      summary: this.#hasMotion ? 60 : 10,
    };
  }

  choose({ field, switches }: Choice): void {
    this.#layers = {
      field: isFieldName(field) ? field : "dye",
      arrows: switches.includes("arrows"),
      tracers: switches.includes("tracers"),
    };
    this.#view.setLayers(this.#layers);
    uncoverSolids(field === "solid");
  }

  draw(world: World): void {
    const settings = world.settings as GridScene;
    this.layout.begin(world, settings.size[0] / settings.cells[0]);
    this.#view.setWorld(world);
    this.venue.scenery.draw(world, this.layout);
    this.venue.palette.offer(world.may("dye"));
    const mayStir = world.may("force") || world.may("dye");
    showHint(mayStir ? "Drag to stir" : "", mayStir);
  }

  #stir(event: PointerEvent): Gesture | undefined {
    const { client, palette } = this.venue;
    const at = this.layout.locateInside(event);
    if (!client.world || !at) return undefined;
    const stroke = new Stroke(client.world, palette.dip(), { at, timeMs: event.timeStamp });
    return strokeGesture(stroke, (each) => this.layout.locate(each));
  }

  #showTick(tick: number): void {
    this.#tick = tick;
    this.layout.move(toPlacements(this.#track.at(tick)));
  }

  #takeSummary(summary: Summary): void {
    if (Object.keys(summary.bodies).length > 0) this.#noteMotion();
    this.#track.record(summary);
    this.#view.follow(summary);
  }

  // The change is not drawn yet, so the layout still has the start of its glide.
  #takeChange({ name = "", seconds = 0, tick }: Change): void {
    if (seconds === 0) return;
    this.#noteMotion();
    const start = this.layout.pinnedPlacement(name);
    if (!start) return;
    this.#track.hold(name, { position: toVec2(start.position), rotation: angleOf(start) }, tick);
    this.#showTick(this.#tick);
  }

  #noteMotion(): void {
    if (this.#hasMotion) return;
    this.#hasMotion = true;
    this.venue.resubscribe();
  }
}
