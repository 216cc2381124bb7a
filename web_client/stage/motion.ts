import { type Change, PoseTrack, type Summary } from "../client/index.ts";
import { angleOf, toPlacements } from "../views/placement.ts";
import { toVec2 } from "../views/vectors.ts";
import type { Venue } from "./kinds/exhibit.ts";
import type { Layout } from "./layout.ts";

/** Keeps what is pinned to a 2D world's objects where they were at the tick of the picture. */
export class Motion {
  readonly track = new PoseTrack();
  /** Whether anything has been seen to move. */
  hasBegun = false;
  #tick = 0;

  constructor(
    { client, surface: { signal } }: Pick<Venue, "client" | "surface">,
    private readonly layout: Layout,
    private readonly onBegin: () => void,
  ) {
    client.on("summary", (summary) => this.#takeSummary(summary), signal);
    client.on("change", (change) => this.#takeChange(change), signal);
  }

  showTick(tick: number): void {
    this.#tick = tick;
    this.layout.move(toPlacements(this.track.at(tick)));
  }

  #takeSummary(summary: Summary): void {
    if (Object.keys(summary.bodies).length > 0) this.#begin();
    this.track.record(summary);
  }

  // The change is not drawn yet, so the layout still has the start of its glide.
  #takeChange({ name = "", seconds = 0, tick }: Change): void {
    if (seconds === 0) return;
    this.#begin();
    const start = this.layout.pinnedPlacement(name);
    if (!start) return;
    this.track.hold(name, { position: toVec2(start.position), rotation: angleOf(start) }, tick);
    this.showTick(this.#tick);
  }

  #begin(): void {
    if (this.hasBegun) return;
    this.hasBegun = true;
    this.onBegin();
  }
}
