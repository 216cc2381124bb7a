import type { Client, SceneObject, World } from "../client/index.ts";
import { find } from "../common/find.ts";
import { clamp } from "../views/vectors.ts";
import { fromMarkup, KeyedChildren } from "./dom.ts";
import type { Layout } from "./layout.ts";
import type { Surface } from "./surface.ts";

// A drag of this many pixels, up or to the right, opens a shut valve. It does so in this many steps.
const [FULL_TURN_PIXELS, STEPS] = [120, 20];
// A press that moves less is a click.
const SLACK_PIXELS = 6;

type Valve = Extract<
  SceneObject,
  { type: "emitter" | "drain" | "gate" | "valve" | "inlet" | "pump" }
>;

function hasWheel(world: World, name: string, object: SceneObject): object is Valve {
  const { type } = object;
  if (type === "inlet" || type === "pump")
    return world.mayTurn(name) && (world.settings.play?.valves?.includes(name) ?? false);
  if (type === "emitter" || type === "drain" || type === "gate")
    return Boolean(object.label) || world.mayTurn(name);
  return type === "valve";
}

function describe(opening: number): string {
  if (opening === 0) return "closed";
  return opening === 1 ? "open" : `${Math.round(100 * opening)}% open`;
}

/** A wheel on each valve that this player may turn. One with a label shows its state to all. */
export class Valves {
  readonly #wheels: KeyedChildren<string, HTMLButtonElement>;

  constructor(
    private readonly client: Client,
    private readonly surface: Surface,
  ) {
    this.#wheels = new KeyedChildren(surface.find("#valves"), (name: string) => {
      const wheel = fromMarkup<HTMLButtonElement>(".valve");
      wheel.dataset.name = name;
      this.#listen(name, wheel);
      return wheel;
    });
  }

  draw(world: World, layout: Layout): void {
    const shown = new Map<string, Valve>();
    for (const [name, object] of world.objects) {
      if (hasWheel(world, name, object)) shown.set(name, object);
    }
    this.#wheels.update(shown, (wheel, valve, name) => {
      const { opening = 1, label } = valve;
      layout.pinAtCenter(wheel, name, valve, world.settings.size);
      wheel.disabled = this.surface.isWatchOnly || !world.mayTurn(name);
      wheel.classList.toggle("unlabelled", !label);
      wheel.style.setProperty("--opening", String(opening));
      wheel.setAttribute("aria-label", label || name);
      wheel.setAttribute("aria-checked", String(opening > 0));
      find(".name", wheel).textContent = label || name;
      find(".reading", wheel).textContent = describe(opening);
    });
  }

  #listen(name: string, wheel: HTMLElement): void {
    const shownOpening = () => Number(wheel.style.getPropertyValue("--opening"));
    let grip: { x: number; y: number; opening: number; sent?: number } | undefined;
    wheel.addEventListener("pointerdown", ({ clientX, clientY, pointerId }) => {
      grip = { x: clientX, y: clientY, opening: shownOpening() };
      wheel.setPointerCapture(pointerId);
    });
    wheel.addEventListener("pointermove", ({ clientX, clientY, pointerId }) => {
      if (!grip || !wheel.hasPointerCapture(pointerId)) return;
      const pixels = clientX - grip.x + grip.y - clientY;
      if (grip.sent === undefined && Math.abs(pixels) < SLACK_PIXELS) return;
      const steps = Math.round(STEPS * clamp(grip.opening + pixels / FULL_TURN_PIXELS, 0, 1));
      if (steps !== grip.sent) this.#turn(name, steps / STEPS);
      grip.sent = steps;
    });
    // A drag ends in a click too. One from the keyboard has no `detail`.
    wheel.addEventListener("click", ({ detail }) => {
      if (detail === 0 || grip?.sent === undefined) this.#turn(name, shownOpening() > 0 ? 0 : 1);
    });
  }

  // The wheel moves only when the server announces the change, so it never shows a guess.
  #turn(name: string, opening: number): void {
    this.client
      .send({ op: "valve", name, opening })
      .catch((error: Error) => this.surface.say(error.message, "bad"));
  }
}
