import {
  type Point,
  type Probe,
  type Summary,
  type Trigger,
  triggerProgress,
  type World,
  type WorldEvent,
} from "../client/index.ts";
import { POINT_RADIUS_PIXELS, shapeCenter, shapePath, shapeReach } from "../views/shapes.ts";
import type { Viewport } from "../views/viewport.ts";
import { find, fromTemplate, KeyedChildren, place } from "./dom.ts";
import { showToast } from "./notices.ts";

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
    if (probe?.type === "probe") goals.set(name, { trigger, probe, label: trigger.label || name });
  }
  return goals;
}

function placeBelow(probe: Probe, viewport: Viewport): Point {
  const [left, top] = viewport.toScreen(shapeCenter(probe));
  const reach = shapeReach(probe)[viewport.isTurned ? 0 : 1] * viewport.pixelsPerMetre;
  return [left, top + Math.max(reach, POINT_RADIUS_PIXELS)];
}

/** For each trigger, its probe's shape and a meter. They fill as it nears, and light up inside. */
export class Goals {
  readonly #shapes = new KeyedChildren(find("#goal-shapes"), (_name: string) =>
    fromTemplate<SVGElement>(".goal-shape"),
  );
  readonly #meters = new KeyedChildren(find("#goals"), (name: string) => {
    const meter = fromTemplate(".goal");
    meter.dataset.name = name;
    return meter;
  });
  #goals = new Map<string, Goal>();

  draw(world: World, viewport: Viewport): void {
    this.#goals = findGoals(world);
    this.#shapes.update(this.#goals, (group, { probe }) => {
      const outline = shapePath(probe, viewport.pixelsPerMetre);
      for (const path of group.children) path.setAttribute("d", outline);
    });
    this.#meters.update(this.#goals, (meter, { probe, label }) => {
      place(meter, placeBelow(probe, viewport));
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
    showToast(`${goal.label} reached`, "good");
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
