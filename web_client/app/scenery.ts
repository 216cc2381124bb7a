import {
  type Change,
  type Client,
  PoseTrack,
  type Summary,
  type World,
  type WorldEvent,
} from "../client/index.ts";
import { atMostEvery } from "../views/paint.ts";
import type { Viewport } from "../views/viewport.ts";
import { Banners } from "./banners.ts";
import { Goals } from "./goals.ts";
import { Layout } from "./layout.ts";
import { Outlines } from "./outlines.ts";
import { Readings } from "./readings.ts";
import { Valves } from "./valves.ts";

// Numbers that change more often than this cannot be read.
const READING_MS = 100;

/** The world's objects, drawn over its picture where they were at that picture's tick. */
export class Scenery {
  readonly #layout: Layout;
  readonly #valves: Valves;
  readonly #outlines = new Outlines();
  readonly #goals = new Goals();
  readonly #readings = new Readings();
  readonly #banners = new Banners();
  readonly #track = new PoseTrack();
  readonly #measureSoon = atMostEvery(READING_MS, () => this.#measure());
  #summary?: Summary;
  #tick = 0;

  /** `redraw` asks for another call of `draw`. */
  constructor(client: Client, redraw: () => void) {
    this.#layout = new Layout(redraw);
    this.#valves = new Valves(client);
  }

  draw(world: World, viewport: Viewport): void {
    this.#layout.begin(world, viewport);
    for (const part of [this.#outlines, this.#valves, this.#goals, this.#readings]) {
      part.draw(world, this.#layout);
    }
    this.#banners.draw(world);
    this.#measureSoon();
  }

  showTick(tick: number): void {
    this.#tick = tick;
    this.#layout.move(this.#track.at(tick));
  }

  takeSummary(summary: Summary): void {
    this.#summary = summary;
    this.#track.record(summary);
    if (summary.tick <= this.#tick || summary.paused) this.showTick(this.#tick);
    this.#measureSoon();
  }

  /** Call it before the change is drawn. */
  takeChange({ name = "", seconds = 0, tick }: Change): void {
    const start = seconds > 0 && this.#layout.drawnPose(name);
    if (!start) return;
    this.#track.hold(name, start, tick);
    this.showTick(this.#tick);
  }

  announce(event: WorldEvent): void {
    this.#goals.announce(event);
  }

  #measure(): void {
    if (!this.#summary) return;
    this.#goals.measure(this.#summary);
    this.#readings.measure(this.#summary);
    this.#banners.measure(this.#summary);
  }
}
