import { element } from "../../common/element.ts";
import { iconButton } from "../icons.ts";

/** Fills a drawer, and keeps it up to date until `signal` aborts. */
export type Furnish = (signal: AbortSignal) => Node[];

let current: { title: string; closing: AbortController } | undefined;

export function closeDrawer(): void {
  current?.closing.abort();
  current = undefined;
}

/** Opens a panel beside the picture, which stays in play, or shuts it if it is the open one. */
export function toggleDrawer(title: string, opener: HTMLElement, furnish: Furnish): void {
  const wasOpen = current?.title === title;
  closeDrawer();
  if (wasOpen) return;
  const closing = new AbortController();
  current = { title, closing };
  const heading = element(
    "div",
    { className: "heading" },
    element("h2", {}, title),
    iconButton("close", "Close", closeDrawer),
  );
  const drawer = element(
    "aside",
    { className: "drawer sheet", ariaLabel: title, tabIndex: -1 },
    heading,
    ...furnish(closing.signal),
  );
  document.body.append(drawer);
  drawer.focus();
  opener.ariaExpanded = "true";
  closing.signal.addEventListener("abort", () => {
    if (drawer.contains(document.activeElement)) opener.focus();
    opener.ariaExpanded = "false";
    drawer.remove();
  });
}

export function textButton(text: string, label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", ariaLabel: label, onclick }, text);
}

/** A row of a list: some words, and what can be done about them. */
export function listRow(name: string, detail: string, ...buttons: HTMLElement[]): HTMLElement {
  const words = element("span", {}, name, " ", element("small", {}, detail));
  return element("li", {}, words, ...buttons);
}

/** Returns a function that fills a list anew only if its items differ, so that the focus stays. */
export function steadyList<Item>(
  list: HTMLElement,
  draw: (item: Item) => HTMLElement,
): (items: Item[]) => void {
  let drawn = "";
  return (items) => {
    if (JSON.stringify(items) !== drawn) list.replaceChildren(...items.map(draw));
    drawn = JSON.stringify(items);
  };
}
