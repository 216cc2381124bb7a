// The decoder of compact frames: protocol/codec/decoder.h, as WebAssembly.

import base64 from "decoder.wasm";

interface Exports {
  memory: WebAssembly.Memory;
  decoder_create(): number;
  decoder_inbox(bytes: number): number;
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

let compiled: Promise<WebAssembly.Module> | undefined;

/** Follows one field of positions and the fields that go with it. Each method throws on a refusal. */
export class CompactDecoder {
  readonly #wasm: Exports;
  readonly #decoder: number;

  private constructor(instance: WebAssembly.Instance) {
    this.#wasm = instance.exports as unknown as Exports;
    this.#decoder = this.#wasm.decoder_create();
  }

  static async create(): Promise<CompactDecoder> {
    compiled ??= WebAssembly.compile(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
    return new CompactDecoder(await WebAssembly.instantiate(await compiled));
  }

  readPositions(data: Uint8Array): Decoded {
    const bytes = this.#send(data);
    return this.#copy(this.#wasm.decoder_read_positions(this.#decoder, bytes, data.length));
  }

  /** Give each field a column of its own, from 0 to 7. */
  readColumn(column: number, data: Uint8Array): Decoded {
    const bytes = this.#send(data);
    return this.#copy(this.#wasm.decoder_read_column(this.#decoder, column, bytes, data.length));
  }

  #send(data: Uint8Array): number {
    const address = this.#wasm.decoder_inbox(data.length) >>> 0;
    if (!address || !this.#decoder) throw new Error("there is no memory to decode a frame");
    new Uint8Array(this.#wasm.memory.buffer).set(data, address);
    return address;
  }

  #copy(address: number): Decoded {
    if (!address) throw new Error("a compact frame is corrupt, or does not follow from the last");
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
