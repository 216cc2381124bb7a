// Hands what a world sends to the panels, and draws them at a steady pace.

import type { Client, Summary } from "../client/index.ts";
import { request } from "../client/index.ts";
import { atMostEvery } from "../client/throttle.ts";
import { find } from "../common/find.ts";
import type { Link } from "../common/link.ts";
import { watchStanding } from "../common/standing.ts";
import { Controls } from "./controls.ts";
import type { LoggedEvent } from "./csv.ts";
import type { Desk, Sight } from "./desk.ts";
import { findGauges, type Gauge, writeTime } from "./gauges.ts";
import { Health } from "./health.ts";
import { type Layout, readLayout, writeLayout } from "./layout.ts";
import { Log } from "./log.ts";
import { type Pulse, showStatus, showToast } from "./notices.ts";
import { Panes } from "./panes.ts";
import { Probes } from "./probes.ts";
import { type History, Recorder } from "./recorder.ts";
import { setText } from "./text.ts";
import { Trends } from "./trends.ts";
import { Triggers } from "./triggers.ts";

const BRISK_INTERVAL_MS = 100;
const CALM_INTERVAL_MS = 1000;
const SILENCE_MS = 10_000;
// A fetch that a sleeping phone left hanging must not hold up the later ones.
const HISTORY_TIMEOUT_MS = 60_000;
const MAX_PROBES_WHEN_BRISK = 200;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board implements Desk {
  layout = readLayout(location.hash);
  readonly redraw = atMostEvery(BRISK_INTERVAL_MS, () => this.#draw());
  readonly #redrawCalmly = atMostEvery(CALM_INTERVAL_MS, this.redraw);
  readonly #log = new Log();
  readonly #recorder: Recorder;
  readonly #health: Health;
  readonly #panels: { draw(sight: Sight): void }[];
  /** Undefined from a change of the scene until the next drawing. */
  #gauges?: Map<string, Gauge>;
  #summary?: Summary;
  #heardAtMs = 0;
  #isCalm?: boolean;

  constructor(
    private readonly link: Link,
    world: string,
    readonly client: Client,
  ) {
    const fetchHistory = async (from: number) => {
      const signal = AbortSignal.timeout(HISTORY_TIMEOUT_MS);
      const answer = await request(link, `v1/worlds/${world}/probes?from=${from}`, { signal });
      return (await answer.json()) as History;
    };
    this.#recorder = new Recorder(fetchHistory, this.redraw);
    this.#health = new Health(client.reception);
    const lists = [new Probes(this), new Triggers(this), new Controls(this)];
    this.#panels = [new Panes(this), new Trends(this, this.#recorder), this.#log, ...lists];
    this.#listen();
    document.addEventListener("visibilitychange", () => this.#draw());
    setInterval(() => this.#drawHealth(), CALM_INTERVAL_MS);
  }

  arrange(change: Partial<Layout>): void {
    this.layout = { ...this.layout, ...change };
    const fragment = writeLayout(this.layout, this.link.token);
    history.replaceState(null, "", location.pathname + location.search + fragment);
    this.#draw();
  }

  #listen(): void {
    const { client } = this;
    watchStanding(client, () => {
      this.#heardAtMs = performance.now();
      showStatus(client, this.#pulse);
    });
    client.on("failure", (error) => showToast(error.message));
    client.on("world", () => {
      this.#gauges = undefined;
      this.redraw();
    });
    client.on("change", (change) => {
      this.#recorder.takeChange(change);
      if (change.paused === false) this.#heardAtMs = performance.now();
      this.#log.takeChange(change);
    });
    client.on("gap", (gap) => this.#log.takeGap(gap));
    client.on("event", (event) => {
      this.#log.takeEvent(event as LoggedEvent);
      this.redraw();
    });
    client.on("summary", (summary) => this.#takeSummary(summary));
  }

  #takeSummary(summary: Summary): void {
    const isFirst = !this.#summary;
    this.#summary = summary;
    this.#heardAtMs = performance.now();
    this.#recorder.take(summary);
    if (this.#isCalm) this.#redrawCalmly();
    else this.redraw();
    if (isFirst) this.#drawHealth();
  }

  get #pulse(): Pulse {
    if (this.client.world?.paused) return "paused";
    return performance.now() - this.#heardAtMs > SILENCE_MS ? "silent" : "live";
  }

  get #sight(): Sight | undefined {
    const { world } = this.client;
    if (!world) return undefined;
    this.#gauges ??= findGauges(world);
    return { world, gauges: this.#gauges, summary: this.#summary };
  }

  #draw(): void {
    const sight = this.#sight;
    if (!sight) return;
    const { world, gauges, summary } = sight;
    this.#choosePace(gauges.size);
    if (document.hidden) return;

    find("main").hidden = false;
    showStatus(this.client, this.#pulse);
    const { kind, size } = world.settings;
    setText(find("#about"), `${kind} · ${size.join(" × ")} m · ${world.backend} · ${world.role}`);
    if (summary) {
      setText(find("#clock b"), writeTime(summary.time, 1));
      setText(find("#clock span"), `tick ${summary.tick.toLocaleString("en")}`);
    }
    for (const panel of this.#panels) panel.draw(sight);
  }

  /** A hidden tab still takes summaries, so that its charts have no hole when it comes back. */
  #choosePace(probeCount: number): void {
    const isCalm = document.hidden || stillness.matches || probeCount > MAX_PROBES_WHEN_BRISK;
    if (isCalm === this.#isCalm) return;
    this.#isCalm = isCalm;
    this.client.subscribe({ summary: 1000 / (isCalm ? CALM_INTERVAL_MS : BRISK_INTERVAL_MS) });
  }

  #drawHealth(): void {
    const sight = this.#sight;
    if (!sight || document.hidden) return;
    showStatus(this.client, this.#pulse);
    this.#health.draw(sight);
  }
}
