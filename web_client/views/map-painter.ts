import type { ColourMap } from "./colours.ts";
import type { FieldValues } from "./field-values.ts";
import { Texture } from "./gl.ts";
import { Pass } from "./program.ts";
import map from "./shaders/map.glsl";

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
  #loadedColours?: ColourMap;
  #field?: Texture;
  #shares = new Float32Array();

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#pass = new Pass(gl, map);
    this.#map = new Texture(gl, MAP_SIDE, MAP_SIDE);
  }

  paint(field: FieldValues, { colours, limit, showsCells }: MapStyle): void {
    if (colours !== this.#loadedColours) this.#map.upload(tabulate(colours));
    this.#loadedColours = colours;
    this.#pass.run(null, {
      field: this.#load(field, limit),
      colour_map: this.#map,
      shows_cells: showsCells,
    });
  }

  // As shares of the limit, since a half float cannot hold every pressure.
  #load({ values, columns, rows, channels }: FieldValues, limit: number): Texture {
    if (this.#field?.width !== columns || this.#field.height !== rows) {
      this.#field?.destroy();
      this.#field = new Texture(this.gl, columns, rows, this.gl.RG16F);
      this.#shares = new Float32Array(2 * columns * rows);
    }
    for (let cell = 0; cell < columns * rows; cell++) {
      this.#shares[2 * cell] = (values[channels * cell] as number) / limit;
      this.#shares[2 * cell + 1] = channels > 1 ? (values[2 * cell + 1] as number) / limit : 0;
    }
    this.#field.upload(this.#shares, this.gl.RG);
    return this.#field;
  }
}
