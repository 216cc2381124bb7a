// An image that no codec can shrink.

import { createHash } from "node:crypto";
import { deflateSync, gzipSync } from "node:zlib";

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  // Node 18 has no CRC-32 but the one in a gzip's trailer.
  const checksum = gzipSync(body).subarray(-8, -4).reverse();
  return Buffer.concat([length, body, checksum]);
}

/** The data URL of a square PNG in RGB, which is the same each time. */
export function noiseImage(side: number): string {
  const rowBytes = 1 + 3 * side;
  const rows = createHash("shake128", { outputLength: side * rowBytes }).digest();
  for (let row = 0; row < side; row++) rows[row * rowBytes] = 0;
  const head = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  for (const offset of [0, 4]) head.writeUInt32BE(side, offset);
  const png = Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", head),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  return `data:image/png;base64,${png.toString("base64")}`;
}
