// Access tokens, for a back end that holds the server's secret. docs/access.md has the claims.

import type { Op } from "./commands.ts";
import type { Color } from "./generated.ts";
import type { Role } from "./messages.ts";

const SHORTEST_SECRET_BYTES = 32;
const HMAC = { name: "HMAC", hash: "SHA-256" };

export interface Claims {
  role: Role;
  /** The player's name. */
  sub?: string;
  /** The only world that it reaches. */
  world?: string;
  /** The only ops that it may use. */
  ops?: Op[];
  /** The one colour that it may add. */
  dye?: Color;
}

const utf8 = (text: string) => new TextEncoder().encode(text);

function base64url(bytes: Uint8Array): string {
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A token that lasts `ttl` seconds. Whoever has the secret is an admin, so keep it out of pages. */
export async function signToken(
  secret: string,
  claims: Claims,
  { ttl = 3600 }: { ttl?: number } = {},
): Promise<string> {
  const keyBytes = utf8(secret);
  if (keyBytes.length < SHORTEST_SECRET_BYTES) {
    throw new RangeError(
      `the secret has ${keyBytes.length} bytes, and SLUICE_SECRET has ${SHORTEST_SECRET_BYTES} or more`,
    );
  }
  const exp = Math.ceil(Date.now() / 1000 + ttl);
  const signed = [
    { alg: "HS256", typ: "JWT" },
    { exp, ...claims },
  ]
    .map((part) => base64url(utf8(JSON.stringify(part))))
    .join(".");
  const key = await crypto.subtle.importKey("raw", keyBytes, HMAC, false, ["sign"]);
  const signature = await crypto.subtle.sign(HMAC, key, utf8(signed));
  return `${signed}.${base64url(new Uint8Array(signature))}`;
}
