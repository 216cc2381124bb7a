import type { Frame, GridScene } from "../client/index.ts";
import { Listeners } from "../client/listeners.ts";
import { DyePainter } from "./dye-painter.ts";
import { FieldValues } from "./field-values.ts";
import { COLOUR_MAPS, FIELDS, fieldsNeeded, type Layers, type Scale } from "./fields.ts";
import { FlowOverlay } from "./flow-overlay.ts";
import type { GlCanvas } from "./gl-canvas.ts";
import { MapPainter } from "./map-painter.ts";
import { beforeNextPaint } from "./paint.ts";

// More pixels than this along a cell cost time and show nothing new.
const MAX_PIXELS_PER_CELL = 4;
// But a coarse world needs this many along its width for its curves to look smooth.
const SMOOTH_WIDTH = 1024;
const DEFAULT_TICK_RATE = 60;

type Settings = Pick<GridScene, "size" | "look" | "tick_rate">;

/** What a view has just painted. */
export interface Painting {
  tick: number;
  /** Dye has none. */
  scale?: Scale;
  /** The speed of the longest arrow, if there are arrows. */
  arrowSpeed?: number;
}

/**
 * Shows a field of a grid world on a canvas, at the size that CSS gives it. It holds each field's
 * newest frame, and decodes it only when the browser is ready to paint, so a slow device skips frames.
 */
export class FieldView extends Listeners<{ paint: Painting }> {
  readonly #canvas: GlCanvas;
  readonly #gl: WebGL2RenderingContext;
  // Each is made when it is first needed.
  #painters: { dye?: DyePainter; map?: MapPainter } = {};
  #overlay?: FlowOverlay;
  #layers: Layers = { field: "dye", arrows: false, tracers: false };
  #settings: Settings = { size: [1, 1] };
  #streams = new Map<string, { frame?: Frame; values: FieldValues }>();
  #paintedFrame?: Frame;
  #limit?: number;
  readonly #schedule = beforeNextPaint(() => this.#paint());

  constructor(canvas: GlCanvas) {
    super();
    this.#canvas = canvas;
    this.#gl = canvas.gl;
    this.setLayers(this.#layers);
    canvas.on("resize", () => this.#repaint());
    canvas.on("restore", () => {
      this.#painters = {};
      this.#repaint();
    });
  }

  /** Ignores a frame of a field that the layers do not need. */
  show(frame: Frame): void {
    const stream = this.#streams.get(frame.field);
    if (!stream) return;
    stream.frame = frame;
    this.#schedule();
  }

  setLayers(layers: Layers): void {
    this.#layers = layers;
    this.#streams = new Map(
      fieldsNeeded(layers).map((name) => [
        name,
        this.#streams.get(name) ?? { values: new FieldValues() },
      ]),
    );
    if (!layers.arrows && !layers.tracers) {
      this.#overlay?.destroy();
      this.#overlay = undefined;
    }
    this.#repaint();
  }

  setWorld({ size, look, tick_rate }: Settings): void {
    const isSame = look === this.#settings.look && size === this.#settings.size;
    this.#settings = { size, look, tick_rate };
    if (!isSame) this.#repaint();
  }

  get #tickRate(): number {
    return this.#settings.tick_rate ?? DEFAULT_TICK_RATE;
  }

  #repaint(): void {
    this.#paintedFrame = undefined;
    this.#schedule();
  }

  #paint(): void {
    const { field } = this.#layers;
    const { frame, values } = this.#streams.get(field) ?? {};
    if (!frame || !values || this.#gl.isContextLost()) return;
    // The overlay goes first, since it needs the time between frames that loading one gives.
    const arrowSpeed = this.#paintOverlay();
    if (frame !== this.#paintedFrame) this.#limit = this.#paintField(frame, values);
    this.#paintedFrame = frame;
    Object.assign(this.#canvas.element.dataset, { field, tick: frame.tick });
    const limit = this.#limit;
    const scale = limit === undefined ? undefined : { ...FIELDS[field], middle: 0, limit };
    this.emit("paint", { tick: frame.tick, scale, arrowSpeed });
  }

  /** Returns the limit of the colour map, if it has one. */
  #paintField(frame: Frame, values: FieldValues): number | undefined {
    this.#fitCanvas(frame.shape[1]);
    const { form } = FIELDS[this.#layers.field];
    if (form === "colour") {
      this.#painters.dye ??= new DyePainter(this.#gl);
      this.#painters.dye.paint(frame, this.#settings.look ?? {});
      return undefined;
    }
    values.load(frame, this.#tickRate);
    const showsCells = form === "share";
    const limit = showsCells ? 1 : values.limit;
    this.#painters.map ??= new MapPainter(this.#gl);
    this.#painters.map.paint(values, { colours: COLOUR_MAPS[form], limit, showsCells });
    return limit;
  }

  /** Returns the speed of the longest arrow, if it drew arrows. */
  #paintOverlay(): number | undefined {
    const { arrows, tracers } = this.#layers;
    const { frame, values } = this.#streams.get("velocity") ?? {};
    if (!frame || !values || !(arrows || tracers)) return undefined;
    const seconds = values.load(frame, this.#tickRate);
    this.#overlay ??= new FlowOverlay(this.#canvas.element);
    this.#overlay.paint(this.#layers, values, this.#settings.size, seconds);
    return arrows ? values.limit : undefined;
  }

  #fitCanvas(columns: number): void {
    const usefulWidth = Math.max(columns * MAX_PIXELS_PER_CELL, SMOOTH_WIDTH);
    this.#canvas.fit(Math.min(devicePixelRatio, usefulWidth / this.#canvas.element.clientWidth));
  }
}
