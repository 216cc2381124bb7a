export const REFUSAL = "a compact frame is corrupt, or does not follow from the last";

/** What protocol/codec/wasm.c exports. */
export interface Inbox {
  memory: WebAssembly.Memory;
  decoder_inbox(bytes: number): number;
}

/** Copies a frame into a decoder's memory, in place of the last. Returns its address. */
export function sendToInbox(wasm: Inbox, data: Uint8Array): number {
  const address = wasm.decoder_inbox(data.length) >>> 0;
  if (!address) throw new Error("there is no memory to decode a frame");
  new Uint8Array(wasm.memory.buffer).set(data, address);
  return address;
}
