import type { Cells } from "../../client/index.ts";
import { Carriage } from "../carriage.ts";
import type { ColourMap } from "../colours.ts";
import type { FieldValues } from "../field-values.ts";
import { Texture } from "../gl.ts";
import { Pass } from "../program.ts";
import carry from "../shaders/carry.glsl";
import map from "../shaders/map.glsl";

// Odd, so that zero has a texel of its own.
const MAP_SIDE = 65;

function tabulate(colours: ColourMap): Float32Array {
  const steps = Array.from({ length: MAP_SIDE }, (_, i) => (2 * i) / (MAP_SIDE - 1) - 1);
  return new Float32Array(steps.flatMap((y) => steps.flatMap((x) => colours(x, y))));
}

export interface MapStyle {
  colours: ColourMap;
  /** The size of value that the map ends at. */
  limit: number;
  /** Shows each cell as a flat square. */
  showsCells: boolean;
}

/** Paints a field of one or two channels through a colour map. It is lost with its context. */
export class MapPainter {
  readonly #pass: Pass;
  readonly #map: Texture;
  readonly #carriage: Carriage<Texture>;
  #loadedColours?: ColourMap;
  #shares = new Float32Array();

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#pass = new Pass(gl, carry + map);
    this.#carriage = new Carriage(gl, (width, height) => new Texture(gl, width, height, gl.RG16F));
    this.#map = new Texture(gl, MAP_SIDE, MAP_SIDE);
  }

  /** `field` has the values of `cells`, which are carried on by a share of their flow. */
  paint(cells: Cells, field: FieldValues, share: number, style: MapStyle): void {
    const { colours, limit, showsCells } = style;
    if (colours !== this.#loadedColours) this.#map.upload(tabulate(colours));
    this.#loadedColours = colours;
    this.#pass.run(null, {
      ...this.#carriage.load(cells, share, (texture) => this.#load(field, limit, texture)),
      colour_map: this.#map,
      shows_cells: showsCells,
    });
  }

  // As shares of the limit, since a half float cannot hold every pressure.
  #load({ values, columns, rows, channels }: FieldValues, limit: number, texture: Texture): void {
    if (this.#shares.length !== 2 * columns * rows)
      this.#shares = new Float32Array(2 * columns * rows);
    for (let cell = 0; cell < columns * rows; cell++) {
      this.#shares[2 * cell] = (values[channels * cell] as number) / limit;
      this.#shares[2 * cell + 1] = channels > 1 ? (values[2 * cell + 1] as number) / limit : 0;
    }
    texture.upload(this.#shares, this.gl.RG);
  }
}
