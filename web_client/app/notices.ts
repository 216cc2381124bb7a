import { find } from "../common/find.ts";

const TOAST_MS = 3000;

export function showToast(text: string, tone: "good" | "bad"): void {
  const toast = document.createElement("p");
  toast.className = `panel ${tone}`;
  toast.textContent = text;
  find("#toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/** Tells the user if it fails. */
export function attempt(action: Promise<unknown>): void {
  action.catch((error: Error) => showToast(error.message, "bad"));
}
