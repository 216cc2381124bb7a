// What the page's address says: where the server is, which world, and the token.

import type { Color, Server } from "../client/index.ts";

export interface Link extends Server {
  url: URL;
  /** Empty in the lobby. */
  world: string;
}

export function readLink(): Link {
  // This script is served from the server's root, wherever a proxy has put that.
  const url = new URL(".", import.meta.url);
  const world = location.pathname.slice(url.pathname.length).match(/^w\/([^/]+)/)?.[1] ?? "";
  const token = new URLSearchParams(location.hash.slice(1)).get("token") || undefined;
  return { url, world, token };
}

/** `page` is what follows the world in the path, such as `/dashboard`. */
export function linkTo(link: Link, world: string, page = ""): string {
  const fragment = link.token ? `#${new URLSearchParams({ token: link.token })}` : "";
  return new URL(`w/${world}${page}${fragment}`, link.url).href;
}

/** What a token narrows its role to: one colour, some ops. The server is what enforces it. */
export function readClaims(token: string | undefined): { dye?: Color; ops?: string[] } {
  try {
    const claims = token?.split(".")[1]?.replaceAll("-", "+").replaceAll("_", "/");
    const { dye, ops } = JSON.parse(atob(claims ?? ""));
    return { dye, ops };
  } catch {
    return {};
  }
}

const GUEST_KEY = "sluice.guest";

/** Keeps a tab the same player across reloads. A browser that blocks storage throws on any use. */
export const storedGuest = {
  read(): string | undefined {
    try {
      return sessionStorage.getItem(GUEST_KEY) ?? undefined;
    } catch {
      return undefined;
    }
  },
  write(guest: string): void {
    try {
      sessionStorage.setItem(GUEST_KEY, guest);
    } catch {
      // A reload then makes a new guest.
    }
  },
};
