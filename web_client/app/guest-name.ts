// What a guest is called. The browser keeps it for every world of the server.

import type { Client } from "../client/index.ts";

const KEY = "sluice.name";
const MAX_BYTES = 64;

// A browser that blocks storage throws on any use. The name then lasts as long as the page.
let name = "";
try {
  name = localStorage.getItem(KEY) ?? "";
} catch {}

export const guestName = () => name;

export function announceName(client: Client): void {
  if (name && client.guest && client.world?.may("cursor")) client.post({ op: "cursor", name });
}

export async function changeName(client: Client, wanted: string): Promise<void> {
  const { read } = new TextEncoder().encodeInto(wanted.trim(), new Uint8Array(MAX_BYTES));
  name = wanted.trim().slice(0, read);
  try {
    localStorage.setItem(KEY, name);
  } catch {}
  await client.send({ op: "cursor", name });
}
