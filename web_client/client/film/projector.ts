// The decoder of a grid's compact frames: protocol/codec/film/projector.h, as WebAssembly.

import { type Inbox, REFUSAL, sendToInbox } from "../inbox.ts";
import { type Flow, type Range, type Strip, TEXEL } from "./strips.ts";

const FLOW_STEPS_IN_PIXEL = 32;

// The members of a `film_view`, in their order.
const MEMBERS = [
  "width",
  "height",
  "channels",
  "is_dye",
  "scale",
  "is_fresh",
  "band_count",
  "band_rows",
  "flow_width",
  "flow_height",
  "flow_pitch",
  "flow",
  "earlier",
  "picture",
  "reach",
] as const;

type Member = (typeof MEMBERS)[number];

interface Exports extends Inbox {
  projector_create(): number;
  projector_read_head(projector: number, bytes: number, size: number): number;
  projector_read_band(projector: number, bytes: number, size: number, band: number): number;
}

export interface Head {
  columns: number;
  rows: number;
  channels: number;
  isDye: boolean;
  scale: number;
  /** Each band's own rows, and the rows of the last picture that it is predicted from. */
  bands: { rows: Range; reach: Range }[];
}

/** Follows one field. It throws on a frame that it refuses, and goes on from the next fresh one. */
export class Projector {
  readonly #wasm: Exports;
  readonly #projector: number;
  #frame: [address: number, size: number] = [0, 0];
  #view = 0;

  private constructor(instance: WebAssembly.Instance) {
    this.#wasm = instance.exports as unknown as Exports;
    this.#projector = this.#wasm.projector_create();
    if (!this.#projector) throw new Error("there is no memory for a decoder");
  }

  static async create(module: WebAssembly.Module): Promise<Projector> {
    return new Projector(await WebAssembly.instantiate(module));
  }

  /** Begins a frame. The other methods are about the frame that was last begun. */
  readHead(data: Uint8Array): Head {
    this.#frame = [sendToInbox(this.#wasm, data), data.length];
    this.#view = this.#wasm.projector_read_head(this.#projector, ...this.#frame) >>> 0;
    if (!this.#view) throw new Error(REFUSAL);
    return {
      columns: this.#member("width"),
      rows: this.#member("height"),
      channels: this.#member("channels"),
      isDye: this.#member("is_dye") !== 0,
      scale: this.#members.getFloat32(4 * MEMBERS.indexOf("scale"), true),
      bands: Array.from({ length: this.#member("band_count") }, (_, band) => ({
        rows: this.#rowsOf({ first: band, end: band + 1 }),
        reach: { first: this.#member("reach", 2 * band), end: this.#member("reach", 2 * band + 1) },
      })),
    };
  }

  copyFlow(): Flow {
    const [columns, rows] = [this.#member("flow_width"), this.#member("flow_height")];
    const nodes = new Int16Array(this.#memory, this.#member("flow"), TEXEL * columns * rows);
    const pixels = new Float32Array(2 * columns * rows);
    for (let i = 0; i < columns * rows; i++) {
      pixels[2 * i] = (nodes[TEXEL * i] as number) / FLOW_STEPS_IN_PIXEL;
      pixels[2 * i + 1] = (nodes[TEXEL * i + 1] as number) / FLOW_STEPS_IN_PIXEL;
    }
    return { columns, rows, pitch: this.#member("flow_pitch"), pixels };
  }

  /** `borrowed` are the rows of the last picture that the bands reach, and that others decoded. */
  readBands(bands: Range, borrowed: Strip[] = []): Strip {
    for (const strip of borrowed) this.#rowsIn("earlier", strip).set(strip.elements);
    for (let band = bands.first; band < bands.end; band++) {
      if (!this.#wasm.projector_read_band(this.#projector, ...this.#frame, band))
        throw new Error(REFUSAL);
    }
    const rows = this.#rowsOf(bands);
    return { ...rows, elements: this.#rowsIn("picture", rows).slice() };
  }

  // It is another buffer whenever the memory has grown.
  get #memory(): ArrayBuffer {
    return this.#wasm.memory.buffer;
  }

  get #members(): DataView {
    return new DataView(this.#memory, this.#view);
  }

  #member(name: Member, index = 0): number {
    return this.#members.getUint32(4 * (MEMBERS.indexOf(name) + index), true);
  }

  #rowsOf({ first, end }: Range): Range {
    const rows = this.#member("band_rows");
    return { first: first * rows, end: Math.min(end * rows, this.#member("height")) };
  }

  #rowsIn(sheet: "earlier" | "picture", { first, end }: Range): Int16Array {
    const stride = TEXEL * this.#member("width");
    const address = this.#member(sheet) + first * stride * Int16Array.BYTES_PER_ELEMENT;
    return new Int16Array(this.#memory, address, (end - first) * stride);
  }
}
