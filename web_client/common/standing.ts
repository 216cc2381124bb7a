import type { Client, Status } from "../client/index.ts";

/** What a page shows of its connection. */
export type Standing = Status | { state: "unavailable" };

export function standingOf({ status, isAvailable }: Client): Standing {
  return status.state === "open" && !isAvailable ? { state: "unavailable" } : status;
}

/** Calls the listener whenever that may have changed. */
export function watchStanding(
  client: Client,
  listener: (standing: Standing) => void,
  signal?: AbortSignal,
): void {
  for (const name of ["status", "service"] as const)
    client.on(name, () => listener(standingOf(client)), signal);
}
