// A compact picture as the decoder leaves it: whole numbers, in a strip of rows from each thread.

/** Elements a pixel, whatever the field's channels. */
export const TEXEL = 4;

// As in protocol/codec/film/formulas.h.
const [ONE, TOP, LEAST_HEADROOM] = [2040, 6120, 128];

/** From `first` up to, and without, `end`. */
export interface Range {
  first: number;
  end: number;
}

export interface Strip extends Range {
  elements: Int16Array;
}

/** How far the fluid has come since the frame before, at nodes `pitch` pixels apart. */
export interface Flow {
  columns: number;
  rows: number;
  pitch: number;
  /** The way along x and y, node by node. The first node is at the centre of the first pixel. */
  pixels: Float32Array;
}

export interface Film {
  columns: number;
  rows: number;
  channels: number;
  /** Dye above 1 is compressed. Any other value is `scale` times its element. */
  isDye: boolean;
  scale: number;
  /** They cover the picture, from y = 0. */
  strips: Strip[];
  flow: Flow;
}

function brightDye(element: number): number {
  const root = Math.fround((2 * ONE) / Math.max(TOP - element, LEAST_HEADROOM));
  return root * root;
}

/** The same floats as `film_value` gives. */
export function filmValues(film: Film, reused?: Float32Array): Float32Array {
  const { channels, scale } = film;
  const length = film.rows * film.columns * channels;
  const values = reused?.length === length ? reused : new Float32Array(length);
  const lastLinear = film.isDye ? ONE : TOP;
  let at = 0;
  for (const { elements } of film.strips) {
    for (let first = 0; first < elements.length; first += TEXEL) {
      for (let channel = 0; channel < channels; channel++) {
        const element = elements[first + channel] as number;
        values[at++] = element <= lastLinear ? scale * element : brightDye(element);
      }
    }
  }
  return values;
}

/** Copies of those parts of the strips that lie within some rows. */
export function cutStrips(strips: Strip[], rows: Range): Strip[] {
  return strips.flatMap((strip) => {
    const [first, end] = [Math.max(strip.first, rows.first), Math.min(strip.end, rows.end)];
    if (first >= end) return [];
    const stride = strip.elements.length / (strip.end - strip.first);
    const start = (row: number) => (row - strip.first) * stride;
    return [{ first, end, elements: strip.elements.slice(start(first), start(end)) }];
  });
}
