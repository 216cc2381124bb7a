import { atMostEvery } from "../client/throttle.ts";
import { type Box, type Caption, shifted, spaceOut } from "../views/spacing.ts";
import type { Vec2 } from "../views/vectors.ts";
import { find } from "./dom.ts";
import { windowSize } from "./stage.ts";

// Measuring makes the browser lay the page out.
const SPREAD_MS = 200;
// A screen has no room to keep more apart.
const MAX_CAPTIONS = 128;
const CAPTIONS = "main .caption";
const OBSTACLES =
  ".valve, .fitting, header > *, #kit > *, #insight > *, #board .caption, body:not(.stirred) #hint";

function shown(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.offsetWidth);
}

/** Its wheel, its emblem, or else the point that it is pinned to. */
function ownerOf(caption: HTMLElement): Box {
  const emblem = `.fitting[data-name="${caption.dataset.name}"]`;
  const owner = caption.closest(".valve") ?? document.querySelector(emblem);
  const pinned = (side: string) => Number.parseFloat(caption.style.getPropertyValue(side));
  const point = { left: pinned("--left"), top: pinned("--top"), width: 0, height: 0 };
  return owner?.getBoundingClientRect() ?? point;
}

/** Keeps the captions on a world clear of each other, of wheels and of the page's controls. */
export class Captions {
  readonly spread = atMostEvery(SPREAD_MS, () => this.#spread());
  readonly #shifts = new WeakMap<Element, Vec2>();

  constructor() {
    const observer = new ResizeObserver(() => this.spread());
    for (const panel of ["#legend", "#stats", "#kit"]) observer.observe(find(panel));
  }

  #measure(element: HTMLElement): Caption {
    const shift = this.#shifts.get(element) ?? [0, 0];
    const home = shifted(element.getBoundingClientRect(), [-shift[0], -shift[1]]);
    return { home, owner: ownerOf(element), shift };
  }

  #spread(): void {
    const elements = shown(CAPTIONS).slice(0, MAX_CAPTIONS);
    const captions = elements.map((element) => this.#measure(element));
    const obstacles = shown(OBSTACLES).map((element) => element.getBoundingClientRect());
    spaceOut(captions, obstacles, windowSize()).forEach((shift, i) => {
      const element = elements[i] as HTMLElement;
      this.#shifts.set(element, shift);
      element.style.transform = `translate(${shift[0]}px, ${shift[1]}px)`;
    });
  }
}
