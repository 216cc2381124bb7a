import type { Summary, World } from "../client/index.ts";
import { hasShape } from "../views/shapes.ts";
import { fromMarkup, KeyedChildren } from "./dom.ts";
import type { Surface } from "./surface.ts";

/** A trigger on a probe without a shape has no place to light up. Its label shows while entered. */
export class Banners {
  readonly #banners: KeyedChildren<string, HTMLElement>;
  #labels: [name: string, label: string][] = [];

  constructor(surface: Surface) {
    this.#banners = new KeyedChildren(surface.find("#banners"), (_name: string) =>
      fromMarkup(".banner"),
    );
  }

  draw({ objects }: World): void {
    this.#labels = [];
    for (const [name, trigger] of objects) {
      if (trigger.type !== "trigger" || !trigger.label) continue;
      const probe = objects.get(trigger.probe);
      if (probe && !hasShape(probe)) this.#labels.push([name, trigger.label]);
    }
  }

  measure({ triggers }: Summary): void {
    const entered = this.#labels.filter(([name]) => triggers[name] === true);
    this.#banners.update(new Map(entered), (banner, label) => {
      if (banner.textContent !== label) banner.textContent = label;
    });
  }
}
