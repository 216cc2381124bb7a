import { SluiceError } from "./commands.ts";

export interface Server {
  /** The server's root, such as `http://127.0.0.1:8080/`. */
  url: string | URL;
  token?: string;
}

export interface WorldListing {
  name: string;
  kind: string;
}

/** Keeps a proxy's path prefix, whether or not the root ends in a slash. */
export function routeUrl(server: Server, route: string): URL {
  const root = new URL(server.url);
  if (!root.pathname.endsWith("/")) root.pathname += "/";
  return new URL(route, root);
}

/** Throws a `SluiceError` if the server refuses. Any other error may pass with time. */
export async function getJson(server: Server, route: string): Promise<unknown> {
  const headers: HeadersInit = server.token ? { Authorization: `Bearer ${server.token}` } : {};
  const response = await fetch(routeUrl(server, route), { headers });
  const body = await response.json();
  if (response.ok) return body;
  const isRefusal = response.status < 500 && response.status !== 429 && body.error?.code;
  throw isRefusal ? new SluiceError(body.error) : new Error(`HTTP status ${response.status}`);
}

/** The worlds that the caller may see. */
export async function listWorlds(server: Server): Promise<WorldListing[]> {
  const { worlds } = (await getJson(server, "v1/worlds")) as { worlds: WorldListing[] };
  return worlds;
}
