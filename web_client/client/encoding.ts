// What a client sends, as bytes.

import { encode } from "@msgpack/msgpack";
import { SluiceError } from "./commands.ts";

const MAX_MESSAGE_BYTES = 1024 * 1024;
const MAX_COMMANDS = 4096;

export function encodeMessage(message: object): Uint8Array<ArrayBuffer> {
  return encode(message, { ignoreUndefined: true });
}

/** The server refuses too large a message without its ids, so a reply would never come. */
export function encodeRequest(request: object): Uint8Array<ArrayBuffer> {
  const tooLarge = (message: string) => new SluiceError({ code: "too_large", message });
  if (Array.isArray(request) && request.length > MAX_COMMANDS) {
    throw tooLarge(
      `an array holds at most ${MAX_COMMANDS} commands, and this has ${request.length}`,
    );
  }
  const bytes = encodeMessage(request);
  if (bytes.length > MAX_MESSAGE_BYTES) {
    throw tooLarge(
      `a message has at most ${MAX_MESSAGE_BYTES} bytes, and this has ${bytes.length}`,
    );
  }
  return bytes;
}
