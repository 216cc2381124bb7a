// What the panels of the page share.

import type { Client, Summary, World } from "../client/index.ts";
import type { Gauge } from "./gauges.ts";
import type { Layout } from "./layout.ts";

export interface Desk {
  readonly client: Client;
  readonly layout: Layout;
  /** Changes the layout, and with it the address. */
  arrange(change: Partial<Layout>): void;
  /** Asks for every panel to be drawn soon. */
  redraw(): void;
}

/** What a panel is drawn from. */
export interface Sight {
  world: World;
  gauges: Map<string, Gauge>;
  summary?: Summary;
}
