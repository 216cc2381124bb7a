// The WebAssembly decoder gives the same bits as the native one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CompactDecoder } from "../../web_client/client/compact.ts";
import { checksumOf } from "./checksum.ts";

interface Vector {
  field: "position" | "dye" | "phase";
  data: string;
  count: number;
  /** FNV-1a of the decoded float32 values. */
  checksum: number;
}

const vectors: Vector[] = JSON.parse(readFileSync("tests/codec/vectors.json", "utf8"));

function read(decoder: CompactDecoder, field: Vector["field"], data: Uint8Array) {
  return field === "position" ? decoder.readPositions(data) : decoder.readColumn(0, data);
}

test("the test vectors decode to their checksums", async () => {
  const decoder = await CompactDecoder.create();
  assert.equal(vectors.length, 28);
  for (const { field, data, count, checksum } of vectors) {
    const decoded = read(decoder, field, Buffer.from(data, "hex"));
    assert.deepEqual([decoded.count, checksumOf(decoded.values)], [count, checksum]);
  }
});

test("a damaged frame throws, and the decoder goes on from the next join frame", async () => {
  const decoder = await CompactDecoder.create();
  const [join, , predicted] = vectors.map(({ data }) => Buffer.from(data, "hex"));
  assert.ok(join && predicted);
  decoder.readPositions(join);
  assert.throws(() => decoder.readPositions(predicted.subarray(0, -1)), /corrupt/);
  assert.throws(() => decoder.readPositions(predicted), /does not follow/);
  assert.throws(() => decoder.readPositions(new Uint8Array()), /corrupt/);
  decoder.readPositions(join);
  assert.ok(decoder.readPositions(predicted).before);
});
