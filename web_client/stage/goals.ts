import {
  type Probe,
  type Summary,
  type Trigger,
  triggerProgress,
  type World,
  type WorldEvent,
} from "../client/index.ts";
import { find } from "../common/find.ts";
import { hasShape } from "../views/shapes.ts";
import { fromMarkup, KeyedChildren } from "./dom.ts";
import { type Layout, RING_PIXELS } from "./layout.ts";
import type { Surface } from "./surface.ts";

interface Goal {
  trigger: Trigger;
  probe: Probe;
  label: string;
}

function findGoals(world: World): Map<string, Goal> {
  const goals = new Map<string, Goal>();
  for (const [name, trigger] of world.objects) {
    if (trigger.type !== "trigger") continue;
    const probe = world.objects.get(trigger.probe);
    if (probe?.type !== "probe" || !hasShape(probe)) continue;
    goals.set(name, { trigger, probe, label: trigger.label || name });
  }
  return goals;
}

/** For each trigger on a shape, that shape and a meter. They fill as it nears, and light up inside. */
export class Goals {
  readonly #shapes: KeyedChildren<string, SVGElement>;
  readonly #meters: KeyedChildren<string, HTMLElement>;
  #goals = new Map<string, Goal>();

  constructor(private readonly surface: Surface) {
    this.#shapes = new KeyedChildren(surface.find("#goal-shapes"), (_name: string) =>
      fromMarkup<SVGElement>(".goal-shape"),
    );
    this.#meters = new KeyedChildren(surface.find("#goals"), (name: string) => {
      const meter = fromMarkup(".goal");
      meter.dataset.name = name;
      return meter;
    });
  }

  draw(world: World, layout: Layout): void {
    this.#goals = findGoals(world);
    this.#shapes.update(this.#goals, (group, { trigger, probe }) => {
      for (const path of group.children) layout.pinOutline(path, trigger.probe, probe, RING_PIXELS);
    });
    this.#meters.update(this.#goals, (meter, { trigger, probe, label }) => {
      layout.pinBeside(meter, trigger.probe, probe, "below");
      meter.setAttribute("aria-label", label);
      find(".name", meter).textContent = label;
    });
  }

  measure({ probes, triggers }: Summary): void {
    for (const [name, { trigger }] of this.#goals) {
      const isLit = triggers[name] === true;
      this.#fill(name, isLit ? 1 : triggerProgress(trigger, probes[trigger.probe] ?? null), isLit);
    }
  }

  announce({ trigger = "", edge }: WorldEvent): void {
    const goal = this.#goals.get(trigger);
    if (!goal || edge !== "enter") return;
    this.#fill(trigger, 1, true);
    this.surface.say(`${goal.label} reached`, "good");
  }

  #fill(name: string, progress: number, isLit: boolean): void {
    const meter = this.#meters.get(name);
    const shape = this.#shapes.get(name);
    if (!meter || !shape) return;
    for (const element of [meter, shape]) {
      element.style.setProperty("--progress", progress.toFixed(2));
      element.classList.toggle("lit", isLit);
    }
    const percent = Math.floor(100 * progress);
    meter.setAttribute("aria-valuenow", String(percent));
    find(".reading", meter).textContent = isLit ? "reached" : `${percent}%`;
  }
}
