import css from "stage-style.txt";
import type { Client, Paint, Point, SluiceError, World } from "../client/index.ts";
import { Listeners } from "../client/listeners.ts";
import { standingOf, watchStanding } from "../common/standing.ts";
import type { Scale } from "../views/fields.ts";
import { GlCanvas } from "../views/gl-canvas.ts";
import { type Choice, type Offer, settleChoice } from "./choice.ts";
import { Company } from "./company.ts";
import { describeLegend, type Legend } from "./legend.ts";
import {
  describeStatus,
  NO_WEBGL,
  NOT_LOADED,
  Notice,
  UNANSWERED,
  undecodable,
  type Words,
} from "./notice.ts";
import { dipRainbow } from "./rainbow.ts";
import { type Reading, readDensity } from "./sampler.ts";
import { loadExhibit, Showing } from "./showing.ts";
import { takeSnapshot } from "./snapshot.ts";
import { Surface, type Tone } from "./surface.ts";
import { type AddedTool, type Controls, type Tool, Toolbox } from "./toolbox.ts";

/** What may change while a stage is mounted. */
export interface StageSettings {
  /** Without one, or with one that is not on offer, it shows the world's default. */
  field?: string;
  switches?: string[];
  /** It sends nothing to the world. A camera still moves. */
  watchOnly?: boolean;
  /** It leaves out captions, banners and cursors, and its wheels are small. */
  uncaptioned?: boolean;
  /** The page shows through where the world is empty. */
  transparent?: boolean;
  /** Presses go to the page beneath, and a pointer that passes over plays without one. */
  clickThrough?: boolean;
  /** It draws the fluid and the solids, and no wheel, caption, goal or cursor. */
  bare?: boolean;
  /** A 2D world fills the stage, and is cut where their shapes differ. */
  cover?: boolean;
  /** On a full page, a 2D world loses its empty edges to fill it. */
  fills?: boolean;
  /** The size of the brush, as a multiple of each tool's own. */
  brush?: number;
  /** The paint for a stroke that starts now. The default is a rainbow. */
  dip?(): Paint;
}

export interface StageOptions extends StageSettings {
  /** Takes the stage out of the page, and ends its listeners, subscription and graphics context. */
  signal: AbortSignal;
  /** It leaves room for a page's controls, turns for an upright phone, and takes the page's keys. */
  fullPage?: boolean;
  /** The page's elements that captions are to step aside from. */
  keptClear?(): Element[];
}

export interface StageEvents {
  /** The offer or the choice is another. The first comes when the world's code has loaded. */
  choice: Choice;
  controls: Controls;
  legend: Legend;
  paint: undefined;
  /** A gesture has begun. */
  press: undefined;
  /** Something to tell the user in passing. */
  message: { text: string; tone: Tone };
}

// A first connection that takes longer than this has something in its way.
const UNANSWERED_MS = 5000;

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** The picture of a client's world, filling a container that has a size. */
export class Stage extends Listeners<StageEvents> {
  readonly element = document.createElement("div");
  /** Both are empty until the first `choice` event. */
  offer: Offer = { fields: {}, switches: {} };
  choice: Choice = { field: "", switches: [] };
  legend: Legend = { isTurned: false };
  readonly #root = this.element.attachShadow({ mode: "open" });
  readonly #notice = new Notice();
  readonly #toolbox = new Toolbox();
  readonly #company: Company;
  readonly #options: StageOptions;
  /** What the surface was made for, and what ends it. */
  #setup?: { form: string; ending: AbortController };
  #showing?: Showing;
  #trouble?: Words;
  #greeted?: World;
  #isOnScreen: boolean;
  #hasPainted = false;
  #shownLegend = "";

  constructor(
    container: ParentNode,
    readonly client: Client,
    options: StageOptions,
  ) {
    super();
    const { signal } = options;
    signal.throwIfAborted();
    this.#options = { ...options };
    // An observer says so only after a paint, which a page that is all stage need not wait for.
    this.#isOnScreen = options.fullPage ?? false;
    this.#company = new Company(client, signal);
    this.element.className = "sluice-stage";
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#notice.element);
    container.append(this.element);

    const resizes = new ResizeObserver(() => this.#draw());
    const sightings = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      this.#resubscribe();
    });
    for (const observer of [resizes, sightings]) observer.observe(this.element);
    document.addEventListener("visibilitychange", () => this.#resubscribe(), { signal });
    watchStanding(client, () => this.#showState(), signal);
    client.on("world", () => this.#follow(), signal);
    client.on("failure", (error) => this.#noteFailure(error), signal);
    const waiting = setTimeout(() => {
      if (client.status.state === "connecting") this.#notice.show(UNANSWERED);
    }, UNANSWERED_MS);
    signal.addEventListener("abort", () => {
      clearTimeout(waiting);
      for (const observer of [resizes, sightings]) observer.disconnect();
      this.#strike();
      this.element.remove();
    });
    this.set({});
    this.#showState();
  }

  get controls(): Controls {
    const { tools, chosen, hint } = this.#toolbox;
    return { tools, chosen, hint };
  }

  /** Changes the settings that are given. */
  set(settings: StageSettings): void {
    Object.assign(this.#options, settings);
    this.element.toggleAttribute("data-see-through", this.#options.transparent ?? false);
    this.element.style.pointerEvents = this.#options.clickThrough ? "none" : "";
    this.#follow();
    this.#draw();
  }

  chooseTool(tool: Tool): void {
    this.#toolbox.chosen = tool;
    this.#draw();
  }

  /** Offers one more tool. Returns a function that takes it away. */
  addTool(tool: AddedTool): () => void {
    this.#toolbox.added.add(tool);
    this.#draw();
    return () => {
      this.#toolbox.added.delete(tool);
      this.#draw();
    };
  }

  /** The point of the world under a pointer, if there is one. */
  locate(event: MouseEvent): Point | null {
    return this.#showing?.exhibit.hand.point(event) ?? null;
  }

  /** Where a point of the world is, in pixels from the stage's top left corner. */
  toScreen(point: Point): [left: number, top: number] | undefined {
    return this.#showing?.exhibit.layout.toScreen(point);
  }

  /** The shown field in the cell that holds a point, or at the nearest particle of a liquid. */
  valueAt(point: Point): Reading | undefined {
    const [showing, { world }, { field }] = [this.#showing, this.client, this.choice];
    const source = showing?.exhibit.source;
    const values = world && source && showing.sampler.read(world, source, point);
    if (!values) return undefined;
    if (source === "density_map") return readDensity(values);
    const { label = "", unit = "" } = this.offer.fields[field] ?? {};
    return { values: field === "speed" ? [Math.hypot(...values)] : values, label, unit };
  }

  /** A PNG of the picture and its objects. */
  async snapshot(): Promise<Blob> {
    if (!this.#showing) throw new Error("there is no picture yet");
    return takeSnapshot(this.#showing.surface);
  }

  /** Call it when what `keptClear` gives has moved. */
  spreadCaptions(): void {
    this.#showing?.captions.spread();
  }

  #follow(): void {
    const { world } = this.client;
    if (!world || this.#options.signal.aborted) return;
    const { kind, size } = world.settings;
    const form = `${kind} ${size.length} ${Boolean(this.#options.transparent)}`;
    // Each connection brings a new one.
    const isNew = world !== this.#greeted;
    this.#greeted = world;
    if (form !== this.#setup?.form) void this.#furnish(world, form);
    else if (isNew) this.#draw();
  }

  async #furnish(world: World, form: string): Promise<void> {
    this.#strike();
    const ending = new AbortController();
    this.#setup = { form, ending };
    const { signal } = ending;
    const { fullPage = false, transparent = false } = this.#options;
    const loading = loadExhibit(world).catch(() => undefined);
    const say = (text: string, tone: Tone) => this.emit("message", { text, tone });
    const surface = new Surface(this.#root, { signal, isFullPage: fullPage, say });
    const canvas = GlCanvas.create(surface.find("canvas"), { signal, transparent });
    const makeExhibit = await loading;
    if (signal.aborted) return;
    if (!canvas) this.#showTrouble(NO_WEBGL);
    else this.#showTrouble(makeExhibit ? undefined : NOT_LOADED);
    if (!canvas || !makeExhibit) return;

    this.#company.moveTo(surface);
    this.#showing = new Showing(
      {
        client: this.client,
        surface,
        canvas,
        toolbox: this.#toolbox,
        company: this.#company,
        dip: () => (this.#options.dip ?? dipRainbow)(),
        keptClear: () => this.#options.keptClear?.() ?? [],
        redraw: () => this.#draw(),
        resubscribe: () => this.#resubscribe(),
        onPaint: (scale, arrowSpeed) => this.#notePaint(surface, scale, arrowSpeed),
        onPress: () => this.emit("press", undefined),
      },
      makeExhibit,
    );
    this.#draw();
  }

  #strike(): void {
    this.#setup?.ending.abort();
    this.#showing = undefined;
    this.#hasPainted = false;
    this.offer = { fields: {}, switches: {} };
    this.client.unsubscribe(this);
  }

  #draw(): void {
    const [showing, { world }] = [this.#showing, this.client];
    if (!showing || !world || showing.surface.size.includes(0)) return;
    this.#toolbox.isLocked = showing.surface.isWatchOnly = this.#options.watchOnly ?? false;
    showing.surface.isClickThrough = this.#options.clickThrough ?? false;
    showing.surface.isCovered = this.#options.cover ?? false;
    showing.surface.root.classList.toggle("bare", this.#options.bare ?? false);
    showing.surface.root.classList.toggle("uncaptioned", this.#options.uncaptioned ?? false);
    showing.surface.fills = this.#options.fills ?? false;
    showing.surface.brush = this.#options.brush ?? 1;
    this.#choose(showing, world);
    showing.draw(world);
    this.emit("controls", this.controls);
  }

  #choose({ exhibit }: Showing, world: World): void {
    const offer = { ...exhibit.offer, preferred: exhibit.preferredField?.(world) };
    const choice = settleChoice(this.#options, offer);
    if (JSON.stringify([offer, choice]) === JSON.stringify([this.offer, this.choice])) return;
    [this.offer, this.choice] = [offer, choice];
    exhibit.choose(choice);
    this.#resubscribe();
    this.emit("choice", choice);
  }

  // What nobody can see asks for nothing, and so costs nothing but its events.
  #resubscribe(): void {
    if (!this.#showing) return;
    const isSeen = this.#isOnScreen && !document.hidden;
    this.client.subscribe(isSeen ? this.#showing.exhibit.subscription : {}, this);
  }

  #notePaint(surface: Surface, scale?: Scale, arrowSpeed?: number): void {
    if (surface.signal.aborted) return;
    if (!this.#hasPainted) this.#showTrouble(undefined);
    this.#hasPainted = true;
    this.#showing?.ambience.spill();
    const isTurned = surface.find("#picture").classList.contains("turned");
    const shown = JSON.stringify([scale, arrowSpeed, isTurned]);
    if (shown !== this.#shownLegend) {
      this.#shownLegend = shown;
      this.legend = { colours: scale && describeLegend(scale), arrowSpeed, isTurned };
      this.emit("legend", this.legend);
    }
    this.emit("paint", undefined);
  }

  // Once there is a picture, the client mends its stream by itself.
  #noteFailure({ code, message }: SluiceError): void {
    if (code === "bad_frame" && this.#showing && !this.#hasPainted)
      this.#showTrouble(undecodable(message));
  }

  #showTrouble(words?: Words): void {
    this.#trouble = words;
    this.#showState();
  }

  #showState(): void {
    const standing = standingOf(this.client);
    this.element.dataset.state = standing.state;
    this.#notice.show(describeStatus(standing) ?? this.#trouble);
  }
}
