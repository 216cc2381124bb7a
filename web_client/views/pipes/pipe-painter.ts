import type { Cells, Look } from "../../client/index.ts";
import { DyePainter, type Since } from "../dye-painter.ts";
import type { FieldValues } from "../field-values.ts";
import { COLOUR_MAPS } from "../fields.ts";
import { resizable, Texture, Vertices } from "../gl.ts";
import { Program } from "../program.ts";
import packing from "../shaders/dye.glsl";
import compose from "../shaders/pipes/compose.glsl";
import mote from "../shaders/pipes/mote.glsl";
import motePlace from "../shaders/pipes/mote_place.glsl";
import tanks from "../shaders/pipes/tanks.glsl";
import { COLOURINGS, type Colouring } from "./colouring.ts";
import type { Vessel } from "./fixtures.ts";
import type { MoteList, Waters } from "./motes.ts";
import { GRAINS, type Sheet, shapeRelief } from "./relief.ts";
import { TankTextures } from "./tank-textures.ts";

// Odd, so that zero has a texel of its own.
const MAP_LENGTH = 65;

/** All that one picture shows. */
export interface Plumbing extends Waters {
  dye: Cells;
  echoes: Since["echoes"];
  /** Only if it is the colouring. */
  pressure?: FieldValues;
  tanks: Vessel[];
  motes: MoteList;
  time: number;
}

export interface PipeStyle {
  look: Look;
  colouring: Colouring;
  /** Whether the colour map runs either side of zero. */
  isSigned: boolean;
  /** A painted flow has banks, and a solved one has walls. */
  hasWalls: boolean;
  isTurned: boolean;
}

/** A field as shares of its range, since a half float cannot hold every pressure. */
class ShareTexture {
  readonly #texture: (width: number, height: number) => Texture;
  #loaded?: Cells;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    format: GLenum,
  ) {
    this.#texture = resizable((width, height) => new Texture(gl, width, height, format));
  }

  load({ cells, values, columns, rows, channels, limit }: FieldValues): Texture {
    const texture = this.#texture(columns, rows);
    if (cells !== this.#loaded) {
      const shares = values.map((value) => value / limit);
      texture.upload(shares, channels > 1 ? this.gl.RG : this.gl.RED);
    }
    this.#loaded = cells;
    return texture;
  }
}

/** A row for amounts and one for signed values, each from -1 to 1. */
function tabulateMaps(): Float32Array {
  const steps = Array.from({ length: MAP_LENGTH }, (_, i) => (2 * i) / (MAP_LENGTH - 1) - 1);
  const maps = [COLOUR_MAPS.amount, COLOUR_MAPS.signed];
  return new Float32Array(maps.flatMap((map) => steps.flatMap((x) => map(x, 0))));
}

/** Paints a pipe world. It owns all that lives in a context, so it is lost along with that. */
export class PipePainter {
  readonly #dye: DyePainter;
  readonly #moteProgram: Program;
  readonly #points: Vertices;
  readonly #velocity: ShareTexture;
  readonly #pressure: ShareTexture;
  readonly #tanks: TankTextures;
  readonly #maps: Texture;
  readonly #relief: (width: number, height: number) => Texture;
  #shapedFor?: Sheet;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#dye = new DyePainter(gl, tanks + compose);
    this.#moteProgram = new Program(gl, motePlace, packing + mote, "over");
    this.#points = new Vertices(gl, gl.POINTS);
    this.#velocity = new ShareTexture(gl, gl.RG16F);
    this.#pressure = new ShareTexture(gl, gl.R16F);
    this.#tanks = new TankTextures(gl);
    this.#maps = new Texture(gl, MAP_LENGTH, 2);
    this.#maps.upload(tabulateMaps());
    this.#relief = resizable((width, height) => new Texture(gl, width, height, gl.RGBA16F));
  }

  paint(plumbing: Plumbing, { look, colouring, isSigned, hasWalls, isTurned }: PipeStyle): void {
    const { size, echoes, motes } = plumbing;
    const shared = {
      world_size: size,
      grain: Math.min(...size) / GRAINS,
      relief: this.#loadRelief(plumbing.room),
    };
    const velocity = this.#velocity.load(plumbing.velocity);
    const dye = this.#dye.paint(plumbing.dye, { share: 0, echoes, size }, look, {
      ...shared,
      velocity,
      top_speed: plumbing.velocity.limit,
      pressure: plumbing.pressure ? this.#pressure.load(plumbing.pressure) : velocity,
      colour_maps: this.#maps,
      colouring: Object.keys(COLOURINGS).indexOf(colouring),
      is_signed: isSigned,
      ...this.#tanks.load(plumbing.tanks, size),
      upward: isTurned ? [-1, 0] : [0, 1],
      has_walls: hasWalls,
      time: plumbing.time,
    });
    const inputs = [motes.places, motes.tails, motes.styles].map((each) => new Float32Array(each));
    this.#moteProgram.draw(null, this.#points.load(motes.count, ...inputs), { ...shared, dye });
  }

  #loadRelief(room: Sheet): Texture {
    const texture = this.#relief(room.columns, room.rows);
    if (room !== this.#shapedFor) texture.upload(shapeRelief(room), this.gl.RGBA);
    this.#shapedFor = room;
    return texture;
  }
}
