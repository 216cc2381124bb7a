import { element } from "../common/element.ts";
import { setText } from "./text.ts";

export const MAX_ROWS = 40;
const ROWS_WITHOUT_SEARCH = 12;

export interface Row<Item> {
  readonly element: HTMLElement;
  draw(item: Item): void;
}

/**
 * A panel's list of objects by name, of which there may be thousands. A long one gets a search box,
 * and shows its first matches. A row stays while its object does, and keeps the focus.
 */
export class Roster<Item extends { label: string }> {
  readonly #rows = new Map<string, Row<Item>>();
  readonly #list = element("ul", { className: "roster" });
  readonly #note = element("p", { className: "note" });
  readonly #search: HTMLInputElement;

  constructor(
    private readonly panel: HTMLElement,
    private readonly createRow: (name: string) => Row<Item>,
    redraw: () => void,
  ) {
    const prompt = `Search the ${panel.id}`;
    this.#search = element("input", { type: "search", placeholder: prompt, ariaLabel: prompt });
    this.#search.addEventListener("input", redraw);
    panel.append(this.#search, this.#list, this.#note);
  }

  draw(items: Map<string, Item>): void {
    const sought = this.#search.value.trim().toLowerCase();
    const matches = [...items].filter(([name, { label }]) =>
      `${name}\n${label}`.toLowerCase().includes(sought),
    );
    const shown = new Map(matches.slice(0, MAX_ROWS));
    for (const [name, row] of this.#rows) {
      if (shown.has(name)) continue;
      row.element.remove();
      this.#rows.delete(name);
    }
    for (const [place, [name, item]] of [...shown].entries()) {
      const row = this.#rows.get(name) ?? this.#add(name);
      const there = this.#list.children[place] ?? null;
      if (there !== row.element) this.#list.insertBefore(row.element, there);
      row.draw(item);
    }

    this.panel.hidden = items.size === 0;
    this.#search.hidden = items.size <= ROWS_WITHOUT_SEARCH && !this.#search.value;
    const count = `${shown.size} of ${items.size.toLocaleString("en")} shown.`;
    setText(this.#note, shown.size < items.size ? count : "");
  }

  #add(name: string): Row<Item> {
    const row = this.createRow(name);
    row.element.dataset.name = name;
    this.#rows.set(name, row);
    return row;
  }
}
