// protocol/codec's decoders, as WebAssembly.

import base64 from "decoder.wasm";

let compiled: Promise<WebAssembly.Module> | undefined;

export function decoderModule(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compile(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  return compiled;
}
