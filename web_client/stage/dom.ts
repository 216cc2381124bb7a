import { fromTemplate } from "../common/find.ts";
import type { Vec2 } from "../views/vectors.ts";
import { MARKUP } from "./markup.ts";

const template = document.createElement("template");
template.innerHTML = MARKUP;

/** Copies the element that matches from the stage's markup. */
export function fromMarkup<E extends Element = HTMLElement>(selector: string): E {
  return fromTemplate<E>(selector, template);
}

export function place(element: HTMLElement, [left, top]: Vec2): void {
  element.style.setProperty("--left", `${left}px`);
  element.style.setProperty("--top", `${top}px`);
}

/** A parent's children by key. An element stays while its key does, and keeps focus and motion. */
export class KeyedChildren<Key, E extends Element> {
  readonly #elements = new Map<Key, E>();

  constructor(
    private readonly parent: Element,
    private readonly create: (key: Key) => E,
  ) {}

  update<Item>(items: Map<Key, Item>, draw: (element: E, item: Item, key: Key) => void): void {
    for (const [key, element] of this.#elements) {
      if (items.has(key)) continue;
      element.remove();
      this.#elements.delete(key);
    }
    for (const [key, item] of items) {
      const element = this.#elements.get(key) ?? this.parent.appendChild(this.create(key));
      this.#elements.set(key, element);
      draw(element, item, key);
    }
  }

  get(key: Key): E | undefined {
    return this.#elements.get(key);
  }
}
