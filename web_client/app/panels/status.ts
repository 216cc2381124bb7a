import { getJson, type WorldListing } from "../../client/index.ts";
import type { Visit } from "../visit.ts";

// A request costs a player 20 commands of their quota.
const POLL_MS = 1000;

export interface WorldStatus extends WorldListing {
  earliest_tick: number;
  saves: Record<string, { tick: number }>;
}

export async function readStatus({ link, name, client }: Visit): Promise<WorldStatus> {
  const query = client.guest ? `?guest=${client.guest}` : "";
  return (await getJson(link, `v1/worlds/${name}/status${query}`)) as WorldStatus;
}

/** Gives the status now and then, and whenever the returned function is called. */
export function watchStatus(
  visit: Visit,
  take: (status: WorldStatus) => void,
  signal: AbortSignal,
): () => Promise<void> {
  let latest = 0;
  const refresh = async () => {
    if (visit.client.status.state !== "open") return;
    const turn = ++latest;
    // The stage says so if the server has gone.
    const status = await readStatus(visit).catch(() => undefined);
    if (status && turn === latest && !signal.aborted) take(status);
  };
  const poll = async () => {
    if (signal.aborted) return;
    await refresh();
    setTimeout(poll, POLL_MS);
  };
  void poll();
  return refresh;
}
