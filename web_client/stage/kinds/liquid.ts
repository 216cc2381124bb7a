import type { Picture, Subscription, World } from "../../client/index.ts";
import { LiquidView } from "../../views/liquid/liquid-view.ts";
import type { Painter } from "../../views/liquid/painter.ts";
import { readTank } from "../../views/liquid/tank.ts";
import { LIQUID_FIELDS, type LiquidField } from "../../views/liquid/tints.ts";
import type { Choice } from "../choice.ts";
import type { Layout } from "../layout.ts";
import type { Gesture, Hand } from "../pointers.ts";
import type { Exhibit, ExhibitMaker, Venue } from "./exhibit.ts";
import { FlatTank } from "./liquid-flat.ts";
import { dragBody, type Grip } from "./liquid-gestures.ts";
import { type Aim, TOOLS, type Tool } from "./liquid-tools.ts";

/** What differs between a liquid in 2D and one in 3D. */
export interface TankDisplay extends Pick<Hand, "steer"> {
  readonly layout: Layout;
  /** Says how to move the camera, if there is one. */
  readonly hint?: string;
  createPainter(gl: WebGL2RenderingContext): Painter;
  /** Lays the world out, and draws the scenery. */
  draw(world: World): void;
  /** What a pointer is over: a body that may be moved, or a place for a tool with this aim. */
  grip(event: MouseEvent, world: World, aim?: Aim, picture?: Picture): Grip | undefined;
}

/** A liquid world: its surface or its particles, and tools to play with it. */
class LiquidExhibit implements Exhibit {
  readonly offer = {
    fields: LIQUID_FIELDS,
    switches: { boundary: { label: "Wall particles" } },
  };
  readonly layout: Layout;
  readonly hand: Hand;
  readonly #view: LiquidView;
  #tool?: Tool;
  subscription: Subscription = {};
  source?: string;

  constructor(
    private readonly venue: Venue,
    private readonly display: TankDisplay,
    world: World,
  ) {
    const { client, surface, canvas, onPaint } = venue;
    this.layout = display.layout;
    this.hand = {
      point: (event) => this.#grip(event)?.at ?? null,
      grasp: (event) => this.#grasp(event),
      steer: display.steer,
    };
    this.#view = new LiquidView(canvas, readTank(world), (gl) => display.createPainter(gl));
    this.#view.on("paint", ({ placements, scale }) => {
      this.layout.move(placements);
      onPaint(scale);
    });
    client.on("particles", (picture) => this.#view.show(picture), surface.signal);
  }

  choose({ field, switches }: Choice): void {
    const showsBoundary = switches.includes("boundary");
    const { source } = LIQUID_FIELDS[field as LiquidField];
    const fields = ["position", source, ...(showsBoundary ? ["boundary"] : [])];
    this.source = source;
    this.subscription = { fields, codec: "compact", rate: 30, summary: 10 };
    this.#view.setLayers(field as LiquidField, showsBoundary);
    this.venue.surface.uncoverSolids(showsBoundary);
  }

  draw(world: World): void {
    this.display.draw(world);
    this.#view.isPaused = world.paused;
    this.#view.setTank(readTank(world));
    this.#tool = this.venue.toolbox.offer(world, TOOLS);
    this.venue.toolbox.addHint(this.display.hint);
  }

  #grip(event: MouseEvent): Grip | undefined {
    const { world } = this.venue.client;
    return world && this.display.grip(event, world, this.#tool?.aim, this.#view.picture);
  }

  #grasp(event: PointerEvent): Gesture | undefined {
    const { client, dip, surface } = this.venue;
    const grip = this.#grip(event);
    if (!client.world || !grip) return undefined;
    if (grip.body) return dragBody(client.world, grip, grip.body);
    return this.#tool?.use(client.world, { ...grip, brush: surface.brush }, dip());
  }
}

export async function load(world: World): Promise<ExhibitMaker> {
  const isFlat = world.settings.size.length === 2;
  const Tank = isFlat ? FlatTank : (await import("./liquid-space.ts")).SpaceTank;
  return (venue) => new LiquidExhibit(venue, new Tank(venue), world);
}
