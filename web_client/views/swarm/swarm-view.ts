import type { Cells, Client, Picture, Subscription, Summary, World } from "../../client/index.ts";
import { Listeners } from "../../client/listeners.ts";
import type { Scale } from "../fields.ts";
import type { Figure } from "../figures/figure.ts";
import type { GlCanvas } from "../gl-canvas.ts";
import { Pace } from "../pace.ts";
import { beforeNextPaint } from "../paint.ts";
import { type Placements, toPlacements } from "../placement.ts";
import { type Moment, Playback } from "../playback.ts";
import { Camera } from "../space/camera.ts";
import { type Crowd, followCrowd } from "./crowd.ts";
import { densityScale } from "./density.ts";
import { type Habitat, readHabitat } from "./habitat.ts";
import { Props } from "./props.ts";
import { SwarmPainter } from "./swarm-painter.ts";

const [FEWEST_PIXELS, MOST_PIXELS] = [200_000, 3_700_000];
// A paused picture that has stood for this long is painted again with all its pixels.
const SHARPEN_MS = 300;
// A larger flock is unlikely to arrive whole, so its density map shows the rest.
const WHOLE_FLOCK = 20_000;

export const SWARM_LAYERS = {
  swarm: { label: "Swarm" },
  individuals: { label: "Individuals" },
  density: { label: "Density" },
};

export type SwarmLayer = keyof typeof SWARM_LAYERS;

interface SwarmEvents {
  /** Only the density, when it is shown alone, has a scale. */
  paint: { placements: Placements; scale?: Scale };
  /** A new scene or layer needs other fields. */
  subscription: Subscription;
}

/** Shows a client's swarm on a canvas, at the size that CSS gives it. It subscribes to nothing. */
export class SwarmView extends Listeners<SwarmEvents> {
  readonly #playback = new Playback();
  readonly #props = new Props();
  readonly #pace = new Pace(FEWEST_PIXELS, MOST_PIXELS);
  readonly #schedule = beforeNextPaint(() => this.#paint());
  readonly #stops: (() => void)[];
  #layer: SwarmLayer = "swarm";
  #habitat: Habitat;
  /** The world, if it has changed since the last paint. */
  #changed?: World;
  #crowd?: Crowd;
  #map?: Cells;
  #scale?: Scale;
  #summary?: Summary;
  #figure?: Figure;
  #painter?: SwarmPainter;
  #askedMs?: number;
  #sharpening?: number;
  #isClosed = false;

  /** The client must have connected. Only a 3D world is seen through the camera. */
  constructor(
    private readonly canvas: GlCanvas,
    private readonly client: Client,
    readonly camera = new Camera(),
  ) {
    super();
    const { world } = client;
    if (world?.settings.kind !== "swarm") throw new Error("the client is not in a swarm world");
    this.#habitat = readHabitat(world);
    this.#changed = world;
    this.#stops = [
      client.on("world", (changed) => this.#takeWorld(changed)),
      client.on("change", (change) => this.#props.hold(change)),
      client.on("particles", (picture) => this.#takePicture(picture)),
      client.on("cells", (cells) => this.#takeMap(cells)),
      client.on("summary", (summary) => this.#takeSummary(summary)),
      camera.on("move", () => this.repaint()),
      canvas.on("resize", () => this.repaint()),
      canvas.on("restore", () => {
        this.#painter = undefined;
        this.repaint();
      }),
    ];
  }

  /** What the layer needs, and no more. */
  get subscription(): Subscription {
    const individuals = this.#showsIndividuals ? ["position", "velocity", "phase", "id"] : [];
    const fields = [...individuals, ...(this.#showsMap ? ["density_map"] : [])];
    return { fields, codec: "compact", rate: 30, summary: this.#showsIndividuals ? 10 : 30 };
  }

  setLayer(layer: SwarmLayer): void {
    this.#arrange(layer, this.#habitat);
  }

  /** Draws the boids as this figure. With none, they are what the scene's `look` says. */
  setFigure(figure?: Figure): void {
    this.#figure = figure;
    this.repaint();
  }

  repaint(): void {
    clearTimeout(this.#sharpening);
    this.#askedMs ??= performance.now();
    this.#schedule();
  }

  /** Stops listening and painting. The client stays open. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#sharpening);
    for (const stop of this.#stops) stop();
    this.client.unsubscribe(this);
  }

  get #showsIndividuals(): boolean {
    return this.#layer !== "density";
  }

  // The map is a projection along z, which a camera that goes round would not see.
  get #showsMap(): boolean {
    const { isFlat, species, count } = this.#habitat;
    if (this.#layer !== "swarm") return this.#layer === "density";
    return isFlat && (species === "spark" || count > WHOLE_FLOCK);
  }

  #takeWorld(world: World): void {
    if (world.settings.kind !== "swarm") return;
    this.#changed = world;
    this.#arrange(this.#layer, readHabitat(world));
  }

  #arrange(layer: SwarmLayer, habitat: Habitat): void {
    const fields = `${this.subscription.fields}`;
    [this.#layer, this.#habitat] = [layer, habitat];
    this.#scale = layer === "density" ? densityScale(habitat) : undefined;
    if (!this.#showsIndividuals) this.#crowd = undefined;
    if (!this.#showsMap) this.#map = undefined;
    if (`${this.subscription.fields}` !== fields) this.emit("subscription", this.subscription);
    this.repaint();
  }

  #takePicture(picture: Picture): void {
    if (!this.#showsIndividuals) return;
    this.#crowd = followCrowd(this.#crowd, picture, this.#habitat);
    this.#playback.take(picture, this.#habitat.tickRate, performance.now());
    this.repaint();
  }

  #takeMap(cells: Cells): void {
    if (!this.#showsMap || !cells.film) return;
    this.#map = cells;
    this.repaint();
  }

  #takeSummary(summary: Summary): void {
    this.#summary = summary;
    if (!this.#crowd) this.repaint();
  }

  /** The individuals bring the poses of their tick. Without them, summaries do. */
  #moment(nowMs: number): Moment {
    if (this.#crowd) return this.#playback.at(nowMs);
    const { tick = 0, bodies = {} } = this.#summary ?? {};
    return { share: 1, tick, placements: toPlacements(Object.entries(bodies)) };
  }

  #paint(): void {
    const nowMs = performance.now();
    const { element } = this.canvas;
    this.#pace.note(nowMs - (this.#askedMs ?? nowMs), element.width * element.height);
    if (this.#isClosed) return;
    if (this.#changed) this.#props.read(this.#changed, this.#habitat);
    this.#changed = undefined;
    if (!this.#habitat.isFlat)
      this.camera.fit(this.#habitat.size, [element.clientWidth || 1, element.clientHeight || 1]);
    this.#askedMs = undefined;

    const moment = this.#moment(nowMs);
    const placements = this.#props.place(moment.placements, moment.tick);
    this.#draw(moment, this.#pace.pixels);
    this.emit("paint", { placements, scale: this.#scale });
    if (moment.share < 1) {
      this.repaint();
    } else if (this.client.world?.paused && this.#pace.pixels < MOST_PIXELS) {
      this.#sharpening = window.setTimeout(() => this.#draw(moment, MOST_PIXELS), SHARPEN_MS);
    }
  }

  #draw({ share, tick }: Moment, pixels: number): void {
    const { canvas, camera } = this;
    const { element, gl } = canvas;
    if (gl.isContextLost()) return;
    const [habitat, crowd, map] = [this.#habitat, this.#crowd, this.#map];
    const area = element.clientWidth * element.clientHeight;
    canvas.fit(Math.min(devicePixelRatio, Math.sqrt(pixels / area)));
    const seconds = tick / habitat.tickRate;
    const cast = this.#props.cast(habitat, seconds);
    this.#painter ??= new SwarmPainter(gl, !habitat.isFlat || habitat.species !== "spark");
    this.#painter.paint({
      habitat,
      camera,
      cast,
      crowd,
      share,
      seconds,
      map,
      figure: this.#figure,
    });

    const ticks = [];
    if (this.#showsIndividuals) ticks.push(crowd && Math.floor(tick));
    if (this.#showsMap) ticks.push(map?.tick);
    if (!ticks.includes(undefined))
      Object.assign(element.dataset, {
        field: this.#layer,
        tick: Math.min(...(ticks as number[])),
      });
  }
}
