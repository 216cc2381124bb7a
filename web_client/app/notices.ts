// What the page has to say, in plain words.

import type { SluiceError, Status } from "../client/index.ts";
import { find } from "./dom.ts";

const TOAST_MS = 3000;

const REFUSALS: Record<string, string> = {
  unauthenticated: "You need an invitation link to come in.",
  permission_denied: "You are not allowed in here.",
  not_found: "There is no such world here.",
};

/** Covers the picture until `showStatus` says that the connection is open. */
export function showNotice(headline: string, detail = ""): void {
  find("#notice h2").textContent = headline;
  find("#notice p").textContent = detail;
  find("#notice").hidden = false;
}

export function showRefusal(error: SluiceError): void {
  document.body.dataset.state = "refused";
  showNotice(REFUSALS[error.code] ?? "The server refused.", `The server says: ${error.message}`);
}

export function showStatus(status: Status): void {
  document.body.dataset.state = status.state;
  if (status.state === "refused") showRefusal(status.error);
  else if (status.state === "open") find("#notice").hidden = true;
  else showNotice("Reconnecting…", "The connection was lost. This page will carry on by itself.");
}

export function showToast(text: string, tone: "good" | "bad"): void {
  const toast = document.createElement("p");
  toast.className = `panel ${tone}`;
  toast.textContent = text;
  find("#toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}
