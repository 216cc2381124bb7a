// What the page has to say of its connection, in plain words.

import type { Client } from "../client/index.ts";
import { find } from "../common/find.ts";
import { standingOf } from "../common/standing.ts";
import { setText } from "./text.ts";

const TOAST_MS = 5000;

const STATES = {
  connecting: "Connecting…",
  live: "Live",
  paused: "Paused",
  silent: "No news",
  reconnecting: "Reconnecting…",
  unavailable: "Waiting…",
  refused: "Refused",
};
const REFUSALS: Record<string, string> = {
  unauthenticated: "You need a link with a valid token to come in.",
  permission_denied: "You are not allowed in here.",
  not_found: "There is no such world here. This page will open it if it appears.",
};
const NOTICES: Partial<Record<State, string>> = {
  silent: "The world has sent nothing for a while. What you see is not current.",
  reconnecting:
    "The connection was lost, so what you see is not current. This page will carry on by itself.",
  unavailable:
    "The world is out of reach, so what you see is not current. This page will carry on by itself.",
};

type State = keyof typeof STATES;
/** How a world is doing while the connection to it is open. */
export type Pulse = "live" | "paused" | "silent";

export function showStatus(client: Client, pulse: Pulse): void {
  const status = standingOf(client);
  if (status.state === "closed") return;
  const state = status.state === "open" ? pulse : status.state;
  document.body.dataset.state = state;
  setText(find("#state"), STATES[state]);
  if (status.state !== "refused") {
    setText(find("#notice"), NOTICES[state] ?? "");
    return;
  }
  const { code, message } = status.error;
  setText(find("#notice"), `${REFUSALS[code] ?? "The server refused."} It says: ${message}`);
}

export function showToast(text: string): void {
  const words = document.createTextNode(text);
  find("#toast").replaceChildren(words);
  setTimeout(() => words.remove(), TOAST_MS);
}
