import type { Client } from "../client/index.ts";
import type { Link } from "../common/link.ts";
import type { Stage } from "../stage/index.ts";
import type { History } from "./editing/history.ts";

/** What the page's controls share. */
export interface Visit {
  link: Link;
  /** Of the world. */
  name: string;
  client: Client;
  stage: Stage;
  history: History;
}
