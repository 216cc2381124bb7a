// The valves and the input probes. Whoever may not turn a valve still sees how it stands.

import type { Command, SceneObject, World } from "../client/index.ts";
import { atMostEvery } from "../client/throttle.ts";
import { element } from "../common/element.ts";
import { find } from "../common/find.ts";
import type { Desk, Sight } from "./desk.ts";
import { showToast } from "./notices.ts";
import { Roster, type Row } from "./roster.ts";
import { setText } from "./text.ts";

const TURNED_TYPES: SceneObject["type"][] = ["emitter", "drain", "gate", "valve", "inlet", "pump"];
const TURN_INTERVAL_MS = 100;

interface Control {
  label: string;
  form: "valve" | "meter" | "input";
  value: number;
  unit?: string;
}

function maySet(world: World, name: string): boolean {
  const isListed = world.settings.play?.writable?.includes(name) ?? false;
  const isOwn = world.owners.get(name) === world.player;
  return world.may("set") && (world.role === "admin" || isListed || isOwn);
}

function controlOf(world: World, name: string, object: SceneObject): Control | undefined {
  const label = object.label || name;
  if (object.type === "probe" && object.input !== undefined && maySet(world, name))
    return { label, form: "input", value: object.input, unit: object.unit };
  if (!TURNED_TYPES.includes(object.type)) return undefined;
  const value = ("opening" in object ? object.opening : undefined) ?? 1;
  if (world.mayTurn(name)) return { label, form: "valve", value };
  // An emitter without a label is scenery to those who cannot turn it.
  const isTelling = object.label || object.type === "valve" || object.type === "gate";
  return isTelling ? { label, form: "meter", value } : undefined;
}

function writeOpening(opening: number): string {
  if (opening === 0) return "closed";
  return opening === 1 ? "open" : `${Math.round(100 * opening)}%`;
}

class ControlRow implements Row<Control> {
  readonly #label = element("span", { className: "name" });
  readonly #reading = element("span", { className: "reading" });
  readonly #slider = element("input", { type: "range", min: "0", max: "100" });
  readonly #meter = element("meter");
  readonly #switch = element("button", { type: "button", role: "switch" });
  readonly #number = element("input", { type: "number", step: "any", required: true });
  readonly #set = element("button", { className: "button" }, "Set");
  readonly #form = element("form", {}, this.#number, this.#set);
  readonly element = element("li");
  #shown?: Control;
  /** While the hand is ahead of the server, the slider is not put back. */
  #unanswered = 0;
  #wanted?: number;

  constructor(
    private readonly name: string,
    private readonly desk: Desk,
  ) {
    const turn = atMostEvery(TURN_INTERVAL_MS, () => {
      this.#send({ op: "valve", name, opening: this.#wanted ?? 0 });
      this.#wanted = undefined;
    });
    const want = (opening: number) => {
      this.#wanted = opening;
      this.#slider.valueAsNumber = 100 * opening;
      turn();
    };
    this.#slider.addEventListener("input", () => want(this.#slider.valueAsNumber / 100));
    this.#switch.addEventListener("click", () => want(this.#shown?.value ? 0 : 1));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send({ op: "set", name, values: { input: this.#number.valueAsNumber } });
    });
  }

  draw(control: Control): void {
    const { label, form, value, unit = "" } = control;
    if (form !== this.#shown?.form) this.#build(form);
    this.#shown = control;
    setText(this.#label, label);
    if (form === "input") {
      setText(this.#reading, `${value} ${unit}`);
      this.#number.ariaLabel = `New value of ${label}`;
      this.#set.ariaLabel = `Set ${label}`;
      return;
    }
    setText(this.#reading, writeOpening(value));
    this.#switch.ariaLabel = label;
    this.#switch.ariaChecked = String(value > 0);
    this.#meter.value = value;
    for (const gauge of [this.#slider, this.#meter]) gauge.ariaLabel = `Opening of ${label}`;
    if (this.#unanswered === 0 && this.#wanted === undefined)
      this.#slider.valueAsNumber = 100 * value;
  }

  #build(form: Control["form"]): void {
    const parts = {
      valve: [this.#slider, this.#reading, this.#switch],
      meter: [this.#meter, this.#reading],
      input: [this.#reading, this.#form],
    };
    this.#label.title = this.name;
    this.element.className = form;
    this.element.replaceChildren(this.#label, ...parts[form]);
  }

  async #send(command: Command): Promise<void> {
    this.#unanswered++;
    await this.desk.client
      .send(command)
      .catch((error: Error) => showToast(`${this.#shown?.label}: ${error.message}`));
    this.#unanswered--;
    this.desk.redraw();
  }
}

export class Controls {
  readonly #roster: Roster<Control>;

  constructor(desk: Desk) {
    this.#roster = new Roster(find("#controls"), (name) => new ControlRow(name, desk), desk.redraw);
  }

  draw({ world }: Sight): void {
    const controls = new Map<string, Control>();
    for (const [name, object] of world.objects) {
      const control = controlOf(world, name, object);
      if (control) controls.set(name, control);
    }
    this.#roster.draw(controls);
  }
}
