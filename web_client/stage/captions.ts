import { atMostEvery } from "../client/throttle.ts";
import { type Box, type Caption, shifted, spaceOut } from "../views/spacing.ts";
import type { Vec2 } from "../views/vectors.ts";
import type { Surface } from "./surface.ts";

// Measuring makes the browser lay the page out.
const SPREAD_MS = 200;
// A screen has no room to keep more apart.
const MAX_CAPTIONS = 128;
const CAPTIONS = "#surface > :not(#board) .caption";
const OBSTACLES = ".valve, .fitting, #board .caption";

const isShown = (element: Element) => element.getClientRects().length > 0;

/** Keeps the captions on a world clear of each other, of wheels and of the page's controls. */
export class Captions {
  readonly spread = atMostEvery(SPREAD_MS, () => this.#spread());
  readonly #shifts = new WeakMap<Element, Vec2>();

  constructor(
    private readonly surface: Surface,
    private readonly keptClear: () => Element[],
  ) {
    surface.signal.addEventListener("abort", this.spread.cancel);
  }

  #boxOf(element: Element): Box {
    const box = element.getBoundingClientRect();
    const [left, top] = this.surface.toLocal({ clientX: box.left, clientY: box.top });
    const [right, bottom] = this.surface.toLocal({ clientX: box.right, clientY: box.bottom });
    return { left, top, width: right - left, height: bottom - top };
  }

  /** Its wheel, its emblem, or else the point that it is pinned to. */
  #ownerOf(caption: HTMLElement): Box {
    const emblem = `.fitting[data-name="${caption.dataset.name}"]`;
    const owner = caption.closest(".valve") ?? this.surface.root.querySelector(emblem);
    if (owner) return this.#boxOf(owner);
    const pinned = (side: string) => Number.parseFloat(caption.style.getPropertyValue(side));
    return { left: pinned("--left"), top: pinned("--top"), width: 0, height: 0 };
  }

  #measure(element: HTMLElement): Caption {
    const shift = this.#shifts.get(element) ?? [0, 0];
    const home = shifted(this.#boxOf(element), [-shift[0], -shift[1]]);
    return { home, owner: this.#ownerOf(element), shift };
  }

  #spread(): void {
    const { root, size } = this.surface;
    const elements = [...root.querySelectorAll<HTMLElement>(CAPTIONS)]
      .filter(isShown)
      .slice(0, MAX_CAPTIONS);
    const captions = elements.map((element) => this.#measure(element));
    const obstacles = [...root.querySelectorAll(OBSTACLES), ...this.keptClear()]
      .filter(isShown)
      .map((element) => this.#boxOf(element));
    spaceOut(captions, obstacles, size).forEach((shift, i) => {
      const element = elements[i] as HTMLElement;
      this.#shifts.set(element, shift);
      element.style.transform = `translate(${shift[0]}px, ${shift[1]}px)`;
    });
  }
}
