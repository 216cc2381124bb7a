import type { Probe, Summary, World } from "../client/index.ts";
import { find } from "../common/find.ts";
import { hasShape } from "../views/shapes.ts";
import { fromMarkup, KeyedChildren } from "./dom.ts";
import { type Layout, RING_PIXELS } from "./layout.ts";
import { formatCount, formatReading, formatShare } from "./numbers.ts";
import { createPath } from "./outlines.ts";
import type { Surface } from "./surface.ts";

// A reading keeps the room that it has once needed, up to this much.
const STEADY_LETTERS = 11;

type Format = (value: number | null) => string;

function isShare(world: World, name: string): boolean {
  const probe = world.objects.get(name);
  if (probe?.type !== "probe" || probe.unit) return false;
  return probe.difference?.every((each) => isShare(world, each)) ?? probe.reduce === "fraction";
}

function createCaption(name: string): HTMLElement {
  const caption = fromMarkup(".probe");
  caption.dataset.name = name;
  return caption;
}

function show(reading: HTMLElement, text: string): void {
  const longest = Math.max(Number(reading.style.getPropertyValue("--longest")), text.length);
  reading.style.setProperty("--longest", String(Math.min(longest, STEADY_LETTERS)));
  reading.textContent = text;
}

/** The value of each probe that has a label: over its shape, or else on the board at the top. */
export class Readings {
  readonly #outlines: KeyedChildren<string, SVGPathElement>;
  readonly #placed: KeyedChildren<string, HTMLElement>;
  readonly #listed: KeyedChildren<string, HTMLElement>;
  readonly #formats = new Map<string, Format>();

  constructor(surface: Surface) {
    this.#outlines = new KeyedChildren(surface.find("#probe-shapes"), createPath);
    this.#placed = new KeyedChildren(surface.find("#probes"), createCaption);
    this.#listed = new KeyedChildren(surface.find("#board-probes"), createCaption);
  }

  draw(world: World, layout: Layout): void {
    const [placed, listed] = [new Map<string, Probe>(), new Map<string, Probe>()];
    this.#formats.clear();
    for (const [name, probe] of world.objects) {
      if (probe.type !== "probe" || !probe.label) continue;
      (hasShape(probe) ? placed : listed).set(name, probe);
      const format = probe.measure === "count" ? formatCount : formatReading;
      const withUnit: Format = (value) => format(value, probe.unit);
      this.#formats.set(name, isShare(world, name) ? formatShare : withUnit);
    }
    const setLabel = (caption: HTMLElement, { label = "" }: Probe) => {
      find(".name", caption).textContent = label;
    };
    this.#listed.update(listed, setLabel);
    this.#placed.update(placed, (caption, probe, name) => {
      setLabel(caption, probe);
      layout.pinBeside(caption, name, probe, "above");
    });
    this.#outlines.update(placed, (path, probe, name) => {
      path.classList.toggle("counts", probe.measure === "count");
      layout.pinOutline(path, name, probe, RING_PIXELS);
    });
  }

  measure({ probes }: Summary): void {
    for (const [name, format] of this.#formats) {
      const caption = this.#placed.get(name) ?? this.#listed.get(name);
      const value = probes[name];
      const text = format(typeof value === "number" ? value : null);
      if (caption) show(find(".reading", caption), text);
    }
  }
}
