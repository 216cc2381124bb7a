import type { Client, Drain, Emitter, Gate, SceneObject, World } from "../client/index.ts";
import { find, fromTemplate, KeyedChildren } from "./dom.ts";
import type { Layout } from "./layout.ts";
import { showToast } from "./notices.ts";

type Valve = Emitter | Drain | Gate;

function isValve(object: SceneObject): object is Valve {
  return object.type === "emitter" || object.type === "drain" || object.type === "gate";
}

function describe(opening: number): string {
  if (opening === 0) return "closed";
  return opening === 1 ? "open" : `${Math.round(100 * opening)}% open`;
}

/** A wheel on each valve that this player may turn. One with a label shows its state to all. */
export class Valves {
  readonly #wheels = new KeyedChildren(find("#valves"), (name: string) => {
    const wheel = fromTemplate<HTMLButtonElement>(".valve");
    wheel.dataset.name = name;
    wheel.addEventListener("click", () => this.#turn(name, wheel));
    return wheel;
  });

  constructor(private readonly client: Client) {}

  draw(world: World, layout: Layout): void {
    const shown = new Map<string, Valve>();
    for (const [name, object] of world.objects) {
      if (isValve(object) && (object.label || world.mayTurn(name))) shown.set(name, object);
    }
    this.#wheels.update(shown, (wheel, valve, name) => {
      const { opening = 1, label } = valve;
      layout.pinAtCenter(wheel, name, valve, world.settings.size);
      wheel.disabled = !world.mayTurn(name);
      wheel.classList.toggle("unlabelled", !label);
      wheel.style.setProperty("--opening", String(opening));
      wheel.setAttribute("aria-label", label || name);
      wheel.setAttribute("aria-checked", String(opening > 0));
      find(".name", wheel).textContent = label || name;
      find(".reading", wheel).textContent = describe(opening);
    });
  }

  // The wheel moves only when the server announces the change, so it never shows a guess.
  #turn(name: string, wheel: Element): void {
    const opening = wheel.getAttribute("aria-checked") === "true" ? 0 : 1;
    this.client
      .send({ op: "valve", name, opening })
      .catch((error: Error) => showToast(error.message, "bad"));
  }
}
