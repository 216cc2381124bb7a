import type { Client, Cursor } from "../client/index.ts";
import { find } from "../common/find.ts";
import { playerName } from "../common/names.ts";
import { fromMarkup, KeyedChildren, place } from "./dom.ts";
import type { Layout } from "./layout.ts";
import type { Surface } from "./surface.ts";

// Steps of the golden angle keep any few connections' hues far apart.
const HUE_STEP = 137.508;
// A cluster's numbers are so large that their product with it would lose its last digits.
const HUE_COUNT = 2 ** 20;

function createCursor(connection: number): HTMLElement {
  const element = fromMarkup(".cursor");
  element.style.setProperty("--hue", String(((connection % HUE_COUNT) * HUE_STEP) % 360));
  return element;
}

/** The cursors of the others. It follows them from before there is a surface to draw them on. */
export class Company {
  #elements?: KeyedChildren<number, HTMLElement>;
  #cursors: Cursor[] = [];

  constructor(client: Client, signal: AbortSignal) {
    client.on("presence", ({ cursors }) => this.#take(cursors), signal);
  }

  moveTo(surface: Surface): void {
    this.#elements = new KeyedChildren(surface.find("#cursors"), createCursor);
  }

  draw(layout: Layout): void {
    const cursors = new Map(this.#cursors.map((cursor) => [cursor.connection, cursor]));
    this.#elements?.update(cursors, (element, cursor) => {
      const [tag, name] = [find("span", element), playerName(cursor)];
      if (tag.textContent !== name) tag.textContent = name;
      place(element, layout.toScreen(cursor.at));
    });
  }

  #take(cursors: Cursor[]): void {
    this.#cursors = cursors;
  }
}
