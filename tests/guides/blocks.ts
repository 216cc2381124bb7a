// The code blocks of a Markdown page, for tests that run them against a real server.

import { readFileSync } from "node:fs";
import type { Server } from "../server/support/server.ts";

export interface Block {
  language: string;
  code: string;
}

export function blocksOf(path: string): Block[] {
  const fences = readFileSync(path, "utf8").matchAll(/^```(\w*)\n(.*?)^```$/gms);
  return [...fences].map(([, language = "", code = ""]) => ({ language, code }));
}

/** The pages speak of the default port, and a test's server has a free one. */
export function aimedAt(server: Server, code: string): string {
  return code.replace(/(127\.0\.0\.1|localhost):8080/g, `127.0.0.1:${server.port}`);
}
