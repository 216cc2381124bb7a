// The server's HTTP routes that pages and game servers need.

import { SluiceError } from "./commands.ts";
import type { Scene } from "./generated.ts";

export interface Server {
  /** The server's root, such as `http://127.0.0.1:8080/`. */
  url: string | URL;
  token?: string;
}

export interface Player {
  player: string;
  role: "view" | "play" | "admin";
  /** What a guest has asked to be called. */
  name?: string;
}

export interface WorldListing {
  name: string;
  kind: string;
  epoch: number;
  tick: number;
  paused: boolean;
  viewers: number;
  /** Those who came last. */
  players: Player[];
  /** It is one of the gallery's own worlds. */
  built_in: boolean;
  may_invite: boolean;
  /** Only an `UnavailableListing` has it. */
  available?: undefined;
}

/** A cluster's world while no node answers for it. */
export interface UnavailableListing extends Partial<Omit<WorldListing, "available">> {
  name: string;
  kind: string;
  viewers: number;
  players: Player[];
  available: false;
}

export type Listing = WorldListing | UnavailableListing;

export interface GalleryScene {
  name: string;
  kind: string;
  about: string;
}

export interface Caller {
  role: Player["role"];
  player?: string;
  world?: string;
  may_create: boolean;
}

export interface Invitation {
  role: "view" | "play";
  link: string;
  /** Absent, with `expires`, where the world is open to all. */
  token?: string;
  /** In seconds since 1970. */
  expires?: number;
}

export interface Creation {
  paused?: boolean;
  /** Without it, a world of that name is a `conflict`. */
  replace?: boolean;
  /** The seconds after which the server deletes it. */
  ttl?: number;
}

/** Keeps a proxy's path prefix, whether or not the root ends in a slash. */
export function routeUrl(server: Server, route: string): URL {
  const root = new URL(server.url);
  root.protocol = root.protocol.replace(/^ws/, "http");
  if (!root.pathname.endsWith("/")) root.pathname += "/";
  return new URL(route, root);
}

export function worldRoute(world: string): string {
  return `v1/worlds/${encodeURIComponent(world)}`;
}

/** `fetch` would fail on such a token as if the server were down, and quote it. */
function headersOf({ token }: Server): HeadersInit {
  if (!token) return {};
  if (/[^ -~]/.test(token.trim())) {
    const message = "the token has characters that no token has";
    throw new SluiceError({ code: "unauthenticated", message });
  }
  return { Authorization: `Bearer ${token.trim()}` };
}

/** Throws a `SluiceError` if the server refuses. Any other error may pass with time. */
export async function request(
  server: Server,
  route: string,
  init: RequestInit = {},
): Promise<Response> {
  const response = await fetch(routeUrl(server, route), { headers: headersOf(server), ...init });
  if (response.ok) return response;
  // A proxy's own errors are not JSON.
  const { error } = await response.json().catch(() => ({}));
  const isRefusal = response.status < 500 && response.status !== 429 && error?.code;
  throw isRefusal
    ? new SluiceError(error)
    : new Error(error?.message ?? `HTTP status ${response.status}`);
}

export async function getJson(server: Server, route: string): Promise<unknown> {
  return (await request(server, route)).json();
}

/** The worlds that the caller may see. */
export async function listWorlds(server: Server): Promise<Listing[]> {
  const { worlds } = (await getJson(server, "v1/worlds")) as { worlds: Listing[] };
  return worlds;
}

/** The scene may also be the text of a YAML or JSON file. It needs an admin of all worlds. */
export async function createWorld(
  server: Server,
  world: string,
  scene: Scene | string,
  { paused, replace, ttl }: Creation = {},
): Promise<void> {
  const query = new URLSearchParams();
  if (paused) query.set("paused", "1");
  if (replace) query.set("replace", "1");
  if (ttl !== undefined) query.set("ttl", String(ttl));
  const body = typeof scene === "string" ? scene : JSON.stringify(scene);
  const route = `${worldRoute(world)}?${query}`;
  await (await request(server, route, { method: "PUT", body })).arrayBuffer();
}

export async function deleteWorld(server: Server, world: string): Promise<void> {
  await (await request(server, worldRoute(world), { method: "DELETE" })).arrayBuffer();
}

export async function listGallery(server: Server): Promise<GalleryScene[]> {
  const { scenes } = (await getJson(server, "v1/gallery")) as { scenes: GalleryScene[] };
  return scenes;
}

export async function describeCaller(server: Server): Promise<Caller> {
  return (await getJson(server, "v1/caller")) as Caller;
}

/** The options count only for an admin. The link is absolute. */
export async function invite(
  server: Server,
  world: string,
  { role = "play", ttl = 86400 }: { role?: Invitation["role"]; ttl?: number } = {},
): Promise<Invitation> {
  const route = `${worldRoute(world)}/invitations?role=${role}&ttl=${ttl}`;
  const made: Invitation = await (await request(server, route, { method: "POST" })).json();
  return { ...made, link: routeUrl(server, made.link).href };
}
