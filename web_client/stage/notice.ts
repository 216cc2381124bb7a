// What a stage says in place of its picture, in plain words.

import { find } from "../common/find.ts";
import type { Standing } from "../common/standing.ts";
import { fromMarkup } from "./dom.ts";

export type Words = [headline: string, detail?: string];

export const NO_WEBGL: Words = [
  "This browser cannot show the fluid.",
  "It needs WebGL 2. Turn on hardware acceleration, or try another browser.",
];
export const NOT_LOADED: Words = ["The viewer did not load.", "Reload the page to try again."];
export const UNANSWERED: Words = [
  "Still connecting…",
  "The server may be down, or may not allow this site. This page will keep trying.",
];

export const undecodable = (why: string): Words => ["This page cannot decode the picture.", why];

const REFUSALS: Record<string, string> = {
  unauthenticated: "You need an invitation link to come in.",
  permission_denied: "You are not allowed in here.",
  not_found: "There is no such world here.",
};

export function describeStatus(status: Standing): Words | undefined {
  switch (status.state) {
    case "connecting":
      return ["Connecting…"];
    case "reconnecting":
      return ["Reconnecting…", "The connection was lost. This page will carry on by itself."];
    case "unavailable":
      return ["Waiting for the world…", "It is out of reach. This page will carry on by itself."];
    case "closed":
      return ["Disconnected."];
    case "refused": {
      const { code, message } = status.error;
      return [REFUSALS[code] ?? "The server refused.", `The server says: ${message}`];
    }
    default:
      return undefined;
  }
}

export class Notice {
  readonly element = fromMarkup("#notice");

  show(words?: Words): void {
    const [headline = "", detail = ""] = words ?? [];
    this.element.hidden = !words;
    find("h2", this.element).textContent = headline;
    find("p", this.element).textContent = detail;
  }
}
