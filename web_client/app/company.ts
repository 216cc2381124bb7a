import type { Presence } from "../client/index.ts";
import { find, fromTemplate, KeyedChildren, place } from "./dom.ts";
import type { Layout } from "./layout.ts";

// Steps of the golden angle keep any few connections' hues far apart.
const HUE_STEP = 137.508;

/** How many are here, and the cursors of the others. */
export class Company {
  readonly #cursors = new KeyedChildren(find("#cursors"), (connection: number) => {
    const element = fromTemplate(".cursor");
    element.style.setProperty("--hue", String((connection * HUE_STEP) % 360));
    return element;
  });
  #presence?: Presence;

  /** Without a `presence`, draws the last one again. */
  draw(layout: Layout, presence = this.#presence): void {
    this.#presence = presence;
    if (!presence) return;
    const { count, cursors } = presence;
    find("#count").textContent = count === 1 ? "Just you" : `${count} here`;
    const places = new Map(cursors.map(({ connection, at }) => [connection, layout.toScreen(at)]));
    this.#cursors.update(places, place);
  }
}
