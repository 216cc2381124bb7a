import type { Picture } from "../../client/index.ts";
import { Listeners } from "../../client/listeners.ts";
import type { Scale } from "../fields.ts";
import type { GlCanvas } from "../gl-canvas.ts";
import { Pace } from "../pace.ts";
import { beforeNextPaint } from "../paint.ts";
import type { Placements } from "../placement.ts";
import { type Moment, Playback } from "../playback.ts";
import { Cloud, type Dressed } from "./cloud.ts";
import { Froth } from "./froth.ts";
import { measureLevels } from "./levels.ts";
import type { Painter } from "./painter.ts";
import type { Tank } from "./tank.ts";
import { type LiquidField, Tinter } from "./tints.ts";

const [FEWEST_PIXELS, MOST_PIXELS] = [150_000, 2_500_000];
// A paused picture that has stood for this long is painted again with all its pixels.
const SHARPEN_MS = 300;
// The ripples' clock starts over after this long, since a float would lose their small steps.
const CLOCK_SECONDS = 3600;

/** What a view has just painted. */
export interface LiquidPainting {
  scale?: Scale;
  placements: Placements;
}

/**
 * Shows a liquid on a canvas, at the size that CSS gives it. It works on a picture only when the
 * browser is ready to paint, so a slow device skips pictures, and a quick one draws between them.
 */
export class LiquidView extends Listeners<{ paint: LiquidPainting }> {
  isPaused = false;
  readonly #playback = new Playback();
  readonly #froth = new Froth();
  readonly #pace = new Pace(FEWEST_PIXELS, MOST_PIXELS);
  readonly #schedule = beforeNextPaint(() => this.#paint());
  #tinter = new Tinter("dye");
  #showsBoundary = false;
  #dressed?: Dressed & { scale?: Scale };
  #device?: { cloud: Cloud; painter: Painter };
  #askedMs?: number;
  #sharpening?: number;

  constructor(
    private readonly canvas: GlCanvas,
    private tank: Tank,
    private readonly createPainter: (gl: WebGL2RenderingContext) => Painter,
  ) {
    super();
    // Its shaders compile while the first picture is on its way.
    if (!canvas.gl.isContextLost()) this.#equip();
    canvas.gl.flush();
    canvas.on("resize", () => this.repaint());
    canvas.on("restore", () => {
      this.#device = undefined;
      this.repaint();
    });
  }

  get picture(): Picture | undefined {
    return this.#playback.picture;
  }

  show(picture: Picture): void {
    this.#playback.take(picture, this.tank.tickRate, performance.now());
    this.repaint();
  }

  setLayers(field: LiquidField, showsBoundary: boolean): void {
    if (field !== this.#tinter.field) {
      this.#tinter = new Tinter(field);
      this.#dressed = undefined;
    }
    this.#showsBoundary = showsBoundary;
    this.repaint();
  }

  setTank(tank: Tank): void {
    if (JSON.stringify(tank) !== JSON.stringify(this.tank)) this.#dressed = undefined;
    this.tank = tank;
    this.repaint();
  }

  repaint(): void {
    clearTimeout(this.#sharpening);
    this.#askedMs ??= performance.now();
    this.#schedule();
  }

  #paint(): void {
    const nowMs = performance.now();
    const { width, height } = this.canvas.element;
    this.#pace.note(nowMs - (this.#askedMs ?? nowMs), width * height);
    this.#askedMs = undefined;
    const dressed = this.#dress();
    if (!dressed || this.canvas.gl.isContextLost()) return;
    const moment = this.#playback.at(nowMs);
    this.#draw(dressed, moment, this.#pace.pixels);
    const shown = { field: this.#tinter.field, tick: Math.floor(moment.tick) };
    Object.assign(this.canvas.element.dataset, shown);
    this.emit("paint", { scale: dressed.scale, placements: moment.placements });
    if (moment.share < 1) {
      this.repaint();
    } else if (this.isPaused && this.#pace.pixels < MOST_PIXELS) {
      const sharpen = () => this.#draw(dressed, moment, MOST_PIXELS);
      this.#sharpening = window.setTimeout(sharpen, SHARPEN_MS);
    }
  }

  #equip(): { cloud: Cloud; painter: Painter } {
    const { gl } = this.canvas;
    this.#device ??= { cloud: new Cloud(gl), painter: this.createPainter(gl) };
    return this.#device;
  }

  #dress() {
    const { picture, tank } = this;
    if (!picture || this.#dressed?.picture === picture) return this.#dressed;
    const tinting = this.#tinter.tint(picture, tank);
    if (!tinting) return undefined;
    const traits = this.#froth.follow(picture, tank);
    this.#dressed = { picture, ...tinting, traits, levels: measureLevels(picture, traits, tank) };
    return this.#dressed;
  }

  #draw(dressed: Dressed, { share, tick, placements }: Moment, pixels: number): void {
    const { canvas, tank } = this;
    if (canvas.gl.isContextLost()) return;
    const { picture } = dressed;
    const area = canvas.element.clientWidth * canvas.element.clientHeight;
    canvas.fit(Math.min(devicePixelRatio, Math.sqrt(pixels / area)));
    const { cloud, painter } = this.#equip();
    cloud.load(dressed);
    painter.paint({
      tank,
      picture,
      cloud,
      placements,
      showsWater: this.#tinter.field === "dye",
      showsBoundary: this.#showsBoundary,
      uniforms: {
        tank: tank.size,
        spacing: tank.spacing * picture.pointSize,
        background: tank.background,
        time: (tick / tank.tickRate) % CLOCK_SECONDS,
        levels: cloud.levels,
        share,
      },
    });
  }
}
