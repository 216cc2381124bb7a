// All that the server keeps of the probes and the events, as CSV.

import type { Client } from "../client/index.ts";
import { getJson, request, type Server } from "../client/index.ts";
import { download } from "../common/download.ts";
import { find } from "../common/find.ts";
import { type LoggedEvent, writeEventsCsv } from "./csv.ts";
import { showToast } from "./notices.ts";

function offer(panel: string, fileName: string, fetchFile: () => Promise<Blob>): void {
  find(`${panel} > .bar button`).addEventListener("click", async () => {
    try {
      download(fileName, await fetchFile());
    } catch (error) {
      showToast(`The download failed: ${(error as Error).message}`);
    }
  });
}

/** They are fetched, so that no address in the browser's list of downloads holds the token. */
export function offerDownloads(server: Server, world: string, client: Client): void {
  const route = `v1/worlds/${world}`;
  offer("#probes", `${world}-probes.csv`, async () =>
    (await request(server, `${route}/probes?format=csv`)).blob(),
  );
  offer("#events", `${world}-events.csv`, async () => {
    const { events } = (await getJson(server, `${route}/events`)) as { events: LoggedEvent[] };
    const text = writeEventsCsv(events, (name) => client.world?.objects.get(name)?.label);
    return new Blob([text], { type: "text/csv" });
  });
}
