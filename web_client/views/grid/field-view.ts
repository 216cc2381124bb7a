import type { Cells, Command, GridScene, Summary, World } from "../../client/index.ts";
import { Listeners } from "../../client/listeners.ts";
import { DyePainter } from "../dye-painter.ts";
import { Echo } from "../echo.ts";
import { FieldValues } from "../field-values.ts";
import { COLOUR_MAPS, FIELDS, fieldsNeeded, type Layers, type Scale } from "../fields.ts";
import type { GlCanvas } from "../gl-canvas.ts";
import { beforeNextPaint } from "../paint.ts";
import { FlowOverlay } from "./flow-overlay.ts";
import { MapPainter } from "./map-painter.ts";
import { Playhead } from "./playhead.ts";

// More pixels than this along a cell cost time and show nothing new.
const MAX_PIXELS_PER_CELL = 4;
// But a coarse world needs this many along its width for its curves to look smooth.
const SMOOTH_WIDTH = 1024;

type Settings = Pick<GridScene, "size" | "cells" | "dye_cells" | "look">;

/** What a view has just painted. */
export interface Painting {
  /** It may be fractional. */
  tick: number;
  /** Dye has none. */
  scale?: Scale;
  /** The speed of the longest arrow, if there are arrows. */
  arrowSpeed?: number;
}

/**
 * Shows a field of a grid world on a canvas, at the size that CSS gives it. While the world runs it
 * paints at the display's rate, and carries the newest picture along its flow. A slow device skips
 * pictures.
 */
export class FieldView extends Listeners<{ paint: Painting }> {
  readonly #canvas: GlCanvas;
  readonly #gl: WebGL2RenderingContext;
  // Each is made when it is first needed.
  #painters: { dye?: DyePainter; map?: MapPainter } = {};
  #overlay?: FlowOverlay;
  #layers: Layers = { field: "dye", arrows: false, tracers: false };
  #settings: Settings = { size: [1, 1], cells: [1, 1] };
  #streams = new Map<string, { cells?: Cells; values: FieldValues }>();
  #tickRate = 1;
  #isPaused = false;
  #worldTick = 0;
  #overlayTick?: number;
  #painted?: { cells: Cells; share: number; hasEchoes: boolean };
  #limit?: number;
  readonly #playhead = new Playhead();
  readonly #echo = new Echo();
  readonly #schedule = beforeNextPaint((nowMs) => this.#paint(nowMs));

  constructor(canvas: GlCanvas) {
    super();
    this.#canvas = canvas;
    this.#gl = canvas.gl;
    canvas.on("resize", () => this.#repaint());
    canvas.on("restore", () => {
      this.#painters = {};
      this.#repaint();
    });
  }

  /** Takes compact pictures after `setLayers`, and ignores those of a field that the layers do not need. */
  show(cells: Cells): void {
    const stream = this.#streams.get(cells.field);
    if (!stream) return;
    if (cells.field === this.#layers.field) {
      if (stream.cells && cells.epoch !== stream.cells.epoch) this.#echo.clear();
      this.#playhead.take(cells, this.#tickRate, performance.now());
      if (this.#isPaused) this.#playhead.stop();
    }
    stream.cells = cells;
    this.#schedule();
  }

  /** A field that does not change sends no pictures, so only summaries tell that time passes. */
  follow({ tick }: Summary): void {
    this.#worldTick = tick;
    this.#schedule();
  }

  /** Shows the dye of the user's commands from now until a picture has it. */
  echo(commands: Command[]): void {
    if (this.#layers.field !== "dye") return;
    this.#echo.add(commands, performance.now());
    this.#schedule();
  }

  /** Says which tick applies commands that were echoed, if any does. */
  settle(commands: Command[], tick?: number): void {
    this.#echo.settle(commands, tick);
    this.#repaint();
  }

  setLayers(layers: Layers): void {
    if (layers.field !== this.#layers.field) this.#playhead.stop();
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
    // Its shaders compile while the first picture is on its way.
    if (layers.field === "dye" && !this.#gl.isContextLost())
      this.#painters.dye ??= new DyePainter(this.#gl);
    this.#gl.flush();
    this.#repaint();
  }

  setWorld(world: World): void {
    const [settings, isPaused] = [world.settings as GridScene, world.paused];
    const { look, size } = this.#settings;
    const isSame = look === settings.look && size === settings.size && isPaused === this.#isPaused;
    // The echoes' wait starts when a pause ends.
    if (this.#isPaused) this.#echo.prune(0, true, performance.now());
    this.#settings = { ...settings };
    this.#tickRate = world.tickRate;
    this.#isPaused = isPaused;
    if (isPaused) this.#playhead.stop();
    if (!isSame) this.#repaint();
  }

  #repaint(): void {
    this.#painted = undefined;
    this.#schedule();
  }

  #paint(nowMs: number): void {
    const { field } = this.#layers;
    const { cells, values } = this.#streams.get(field) ?? {};
    if (!cells || !values || this.#gl.isContextLost()) return;
    const isMoving = this.#playhead.isMoving(nowMs);
    const { tick: carriedTick, share } = this.#playhead.at(nowMs);
    const tick = isMoving ? carriedTick : Math.max(cells.tick, this.#worldTick);
    this.#echo.prune(cells.tick, this.#isPaused, nowMs);
    const hasEchoes = this.#echo.dabs.length > 0;
    if (isMoving || (hasEchoes && !this.#isPaused)) this.#schedule();

    const last = this.#painted;
    if (cells !== last?.cells || share !== last.share || hasEchoes || last.hasEchoes)
      this.#limit = this.#paintField(cells, values, share);
    this.#painted = { cells, share, hasEchoes };
    const arrowSpeed = this.#paintOverlay(tick);
    Object.assign(this.#canvas.element.dataset, { field, tick: cells.tick });
    const limit = this.#limit;
    const scale = limit === undefined ? undefined : { ...FIELDS[field], middle: 0, limit };
    this.emit("paint", { tick, scale, arrowSpeed });
  }

  /** Returns the limit of the colour map, if it has one. */
  #paintField(cells: Cells, values: FieldValues, share: number): number | undefined {
    const { size, look = {} } = this.#settings;
    const { form } = FIELDS[this.#layers.field];
    this.#fitCanvas();
    if (form === "colour") {
      this.#painters.dye ??= new DyePainter(this.#gl);
      this.#painters.dye.paint(cells, { share, echoes: this.#echo.dabs, size }, look);
      return undefined;
    }
    values.load(cells, this.#tickRate);
    const showsCells = form === "share";
    const style = { colours: COLOUR_MAPS[form], limit: showsCells ? 1 : values.limit, showsCells };
    this.#painters.map ??= new MapPainter(this.#gl);
    this.#painters.map.paint(cells, values, share, style);
    return style.limit;
  }

  /** Returns the speed of the longest arrow, if it drew arrows. */
  #paintOverlay(tick: number): number | undefined {
    const { arrows, tracers } = this.#layers;
    const { cells, values } = this.#streams.get("velocity") ?? {};
    if (!cells || !values || !(arrows || tracers)) return undefined;
    const seconds = Math.max(tick - (this.#overlayTick ?? tick), 0) / this.#tickRate;
    this.#overlayTick = tick;
    values.load(cells, this.#tickRate);
    this.#overlay ??= new FlowOverlay(this.#canvas.element);
    this.#overlay.paint(this.#layers, values, this.#settings.size, seconds);
    return arrows ? values.limit : undefined;
  }

  // By the world's own cells, so that the canvas keeps its size from tier to tier.
  #fitCanvas(): void {
    const { cells, dye_cells = cells } = this.#settings;
    const [columns] = this.#layers.field === "dye" ? dye_cells : cells;
    const usefulWidth = Math.max(columns * MAX_PIXELS_PER_CELL, SMOOTH_WIDTH);
    this.#canvas.fit(Math.min(devicePixelRatio, usefulWidth / this.#canvas.element.clientWidth));
  }
}
