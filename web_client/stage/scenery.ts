import type { Client, Summary, World, WorldEvent } from "../client/index.ts";
import { atMostEvery } from "../client/throttle.ts";
import { Banners } from "./banners.ts";
import { Goals } from "./goals.ts";
import type { Layout } from "./layout.ts";
import { Outlines } from "./outlines.ts";
import { Readings } from "./readings.ts";
import type { Surface } from "./surface.ts";
import { Valves } from "./valves.ts";

// Numbers that change more often than this cannot be read.
const READING_MS = 100;

/** The world's objects, drawn over its picture and pinned to a layout. */
export class Scenery {
  readonly #valves: Valves;
  readonly #outlines: Outlines;
  readonly #goals: Goals;
  readonly #readings: Readings;
  readonly #banners: Banners;
  readonly #measureSoon = atMostEvery(READING_MS, () => this.#measure());
  #summary?: Summary;

  constructor(client: Client, surface: Surface) {
    this.#valves = new Valves(client, surface);
    this.#outlines = new Outlines(surface);
    this.#goals = new Goals(surface);
    this.#readings = new Readings(surface);
    this.#banners = new Banners(surface);
  }

  draw(world: World, layout: Layout): void {
    for (const part of [this.#outlines, this.#valves, this.#goals, this.#readings]) {
      part.draw(world, layout);
    }
    this.#banners.draw(world);
    this.#measureSoon();
  }

  takeSummary(summary: Summary): void {
    this.#summary = summary;
    this.#measureSoon();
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
