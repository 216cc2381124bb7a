import type { Fitting, Inlet, Outlet, Pump, Summary, Tank, World } from "../client/index.ts";
import { find } from "../common/find.ts";
import { fullness } from "../views/pipes/fixtures.ts";
import { fromMarkup, KeyedChildren } from "./dom.ts";
import type { FlatLayout } from "./flat-layout.ts";
import { formatReading, formatShare } from "./numbers.ts";
import type { Surface } from "./surface.ts";

type Part = Inlet | Outlet | Pump | Tank;

/** An inlet at a pressure only waits behind a shut valve. One with a set flow fails to give it. */
function isStarved(part: Part, { blocked }: Fitting): boolean {
  return blocked && part.type === "inlet" && part.flow !== undefined;
}

function describe(part: Part, state: Fitting): string {
  const { flow, level = 0, blocked, cut_off } = state;
  if (part.type === "tank") return formatShare(fullness(part, level));
  if (blocked) return isStarved(part, state) ? "blocked" : "idle";
  return cut_off ? "cut off" : formatReading(flow ?? null, "m³/s");
}

/** An emblem on each inlet, outlet and pump, and a reading on those and tanks with a label. */
export class Fittings {
  readonly #emblems: KeyedChildren<string, HTMLElement>;
  readonly #captions: KeyedChildren<string, HTMLElement>;
  #parts = new Map<string, Part>();
  #states = new Map<string, Fitting>();

  constructor(private readonly surface: Surface) {
    this.#emblems = new KeyedChildren(surface.find("#fittings"), (name: string) => {
      const emblem = fromMarkup(".fitting");
      emblem.dataset.name = name;
      return emblem;
    });
    this.#captions = new KeyedChildren(surface.find("#fittings"), (name: string) => {
      const caption = fromMarkup(".probe");
      caption.dataset.name = name;
      return caption;
    });
  }

  draw(world: World, layout: FlatLayout): void {
    this.#parts = new Map();
    for (const [name, object] of world.objects) {
      const { type } = object;
      if (type === "inlet" || type === "outlet" || type === "pump" || type === "tank")
        this.#parts.set(name, object);
    }
    const those = (fits: (part: Part) => unknown) =>
      new Map([...this.#parts].filter(([, part]) => fits(part)));
    const { size, pixelsPerMetre } = layout.viewport;
    this.#emblems.update(
      those(({ type }) => type !== "tank"),
      (emblem, part, name) => {
        const across = 2 * (part.circle?.radius ?? Math.min(...size) / 22);
        emblem.dataset.type = part.type;
        emblem.style.setProperty("--size", `${across * pixelsPerMetre}px`);
        layout.pinAtCenter(emblem, name, part, size);
      },
    );
    this.#captions.update(
      those(({ label }) => label),
      (caption, part, name) => {
        find(".name", caption).textContent = part.label ?? "";
        layout.pinBeside(caption, name, part, "above");
      },
    );
    this.surface.find("#fittings").classList.toggle("paused", world.paused);
    this.#showStates();
  }

  measure({ fittings = {} }: Summary): void {
    this.#states = new Map(Object.entries(fittings));
    this.#showStates();
  }

  #showStates(): void {
    for (const [name, part] of this.#parts) {
      const state = this.#states.get(name);
      if (!state) continue;
      const [emblem, caption] = [this.#emblems.get(name), this.#captions.get(name)];
      emblem?.classList.toggle("running", Boolean(state.flow));
      emblem?.classList.toggle("blocked", isStarved(part, state));
      if (caption) find(".reading", caption).textContent = describe(part, state);
    }
  }
}
