import { decompress } from "fzstd";
import type { Frame } from "./messages.ts";

/**
 * Returns a plain frame's values, row by row from y = 0 or particle by particle, with the channels
 * interleaved. This is most of a client's work, so call it only for the frames that are used.
 * `reused` takes the values if it has the right length.
 */
export function decodeFrame(frame: Frame, reused?: Float32Array): Float32Array {
  const { codec, dtype, scale = 1, offset = 0 } = frame;
  if (codec !== "plain" || (dtype !== "<i2" && dtype !== "<i4")) {
    throw new Error(`cannot decode a ${codec} frame alone: listen for \`cells\` or \`particles\``);
  }
  const bytes = new Uint8Array(frame.bytes ?? 0);
  if (bytes.length > 0) decompress(frame.data, bytes);
  const elements = dtype === "<i2" ? new Int16Array(bytes.buffer) : new Int32Array(bytes.buffer);
  const values = reused?.length === elements.length ? reused : new Float32Array(elements.length);
  for (let i = 0; i < elements.length; i++) {
    values[i] = offset + scale * (elements[i] as number);
  }
  return values;
}
