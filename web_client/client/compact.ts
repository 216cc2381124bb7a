// The decoder of a liquid's compact frames: protocol/codec/decoder.h, as WebAssembly.

import { decoderModule } from "./decoder-module.ts";
import { type Inbox, REFUSAL, sendToInbox } from "./inbox.ts";

interface Exports extends Inbox {
  decoder_create(): number;
  decoder_read_positions(decoder: number, bytes: number, size: number): number;
  decoder_read_column(decoder: number, column: number, bytes: number, size: number): number;
}

/** A copy of a `decoded_frame`. */
export interface Decoded {
  count: number;
  channels: number;
  isShell: boolean;
  step: number;
  values: Float32Array;
  before?: Float32Array;
}

/** Follows one field of positions and the fields that go with it. Each method throws on a refusal. */
export class CompactDecoder {
  readonly #wasm: Exports;
  readonly #decoder: number;

  private constructor(instance: WebAssembly.Instance) {
    this.#wasm = instance.exports as unknown as Exports;
    this.#decoder = this.#wasm.decoder_create();
    if (!this.#decoder) throw new Error("there is no memory for a decoder");
  }

  static async create(): Promise<CompactDecoder> {
    return new CompactDecoder(await WebAssembly.instantiate(await decoderModule()));
  }

  readPositions(data: Uint8Array): Decoded {
    const bytes = sendToInbox(this.#wasm, data);
    return this.#copy(this.#wasm.decoder_read_positions(this.#decoder, bytes, data.length));
  }

  /** Give each field a column of its own, from 0 to 7. */
  readColumn(column: number, data: Uint8Array): Decoded {
    const bytes = sendToInbox(this.#wasm, data);
    return this.#copy(this.#wasm.decoder_read_column(this.#decoder, column, bytes, data.length));
  }

  #copy(address: number): Decoded {
    if (!address) throw new Error(REFUSAL);
    const { buffer } = this.#wasm.memory;
    const frame = new DataView(buffer, address >>> 0);
    const member = (index: number) => frame.getUint32(4 * index, true);
    const floatsAt = (start: number) =>
      new Float32Array(buffer, start, member(0) * member(1)).slice();
    return {
      count: member(0),
      channels: member(1),
      isShell: member(2) !== 0,
      step: frame.getFloat32(4 * 3, true),
      values: floatsAt(member(4)),
      before: member(5) ? floatsAt(member(5)) : undefined,
    };
  }
}
