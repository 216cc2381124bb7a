import { openDialog } from "../common/dialog.ts";
import { element } from "../common/element.ts";

export interface Shortcut {
  /** As the list spells them. */
  keys: string;
  does: string;
  isOffered?(): boolean;
  /** By `KeyboardEvent.key` in lower case, after `ctrl+` and then `shift+` where Ctrl or ⌘ is held. */
  acts?: Record<string, () => void>;
}

/** Whether a key belongs to whatever has the focus. */
export function isForControl(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  // A dialog that has just closed keeps the focus until the next paint.
  if (!(target instanceof Element) || target.closest("dialog:not([open])")) return false;
  if (
    target.closest(
      "dialog, select, input:not([type=radio], [type=checkbox], [type=range], [type=color])",
    )
  )
    return true;
  if (event.code === "Space")
    return target.matches("button, summary, input:not(:checked[type=radio], [type=range])");
  return event.code.startsWith("Arrow") && target.matches("input, aside, aside *");
}

function spell(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
  // Many layouts type brackets with AltGr, which some systems report as Ctrl and Alt.
  if (event.getModifierState("AltGraph")) return key;
  if (altKey) return `alt+${key}`;
  const held = ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "";
  return held + key.toLowerCase();
}

const isOffered = (shortcut: Shortcut) => shortcut.isOffered?.() ?? true;

/** The page's keys, and the list of those that this caller can use. */
export class Shortcuts {
  readonly #all: Shortcut[] = [];

  constructor() {
    document.addEventListener("keydown", (event) => {
      if (isForControl(event)) return;
      const act = this.#all
        .filter(isOffered)
        .map(({ acts }) => acts?.[spell(event)])
        .find(Boolean);
      if (!act) return;
      event.preventDefault();
      act();
    });
  }

  add(...shortcuts: Shortcut[]): void {
    this.#all.push(...shortcuts);
  }

  list(): void {
    const rows = this.#all
      .filter(isOffered)
      .flatMap(({ keys, does }) => [
        element("dt", {}, element("kbd", {}, keys)),
        element("dd", {}, does),
      ]);
    openDialog("Keys", element("dl", { className: "keys" }, ...rows));
  }
}
