// Tokens as a game's own back end would issue them, with none of the server's code.

import { createHmac } from "node:crypto";

export const SECRET = "a secret for tests that is long enough";

export type Claims = Record<string, unknown>;

const encode = (part: unknown) => Buffer.from(JSON.stringify(part)).toString("base64url");

/** It lasts an hour unless the claims say otherwise. */
export function signToken(claims: Claims, { secret = SECRET, alg = "HS256" } = {}): string {
  const exp = Math.floor(Date.now() / 1000) + 3600;
  const signed = `${encode({ alg, typ: "JWT" })}.${encode({ exp, ...claims })}`;
  if (alg === "none") return `${signed}.`;
  const hmac = createHmac(`sha${alg.slice(2)}`, secret);
  return `${signed}.${hmac.update(signed).digest("base64url")}`;
}

export function readClaims(token: string): Claims {
  return JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
}
