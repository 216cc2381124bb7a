/** FNV-1a of the arrays' bytes, one after another. It names nothing outside, so a page can run it. */
export function checksumOf(...arrays: ArrayBufferView[]): number {
  let hash = 2166136261;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    for (const byte of new Uint8Array(buffer, byteOffset, byteLength))
      hash = Math.imul(hash ^ byte, 16777619) >>> 0;
  }
  return hash;
}
