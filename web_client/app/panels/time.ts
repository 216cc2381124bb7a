import { ABILITIES } from "../../client/generated.ts";
import type { Client, Command, World } from "../../client/index.ts";
import { element } from "../../common/element.ts";
import { type IconName, iconButton } from "../icons.ts";
import { attempt, showToast } from "../notices.ts";
import type { Visit } from "../visit.ts";
import { listRow, steadyList, textButton } from "./drawer.ts";
import { type WorldStatus, watchStatus } from "./status.ts";

type Send = (command: Command, success?: string) => void;

export function togglePause(client: Client): void {
  attempt(client.send({ op: client.world?.paused ? "resume" : "pause" }));
}

/** Pauses a world that runs. */
export function stepOnce(client: Client): void {
  attempt(client.send({ op: "pause" }).then(() => client.send({ op: "step" })));
}

function clock(world: World, tick: number): string {
  const tenths = Math.round((10 * tick) / world.tickRate);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

function createTransport({ client }: Visit, world: World, send: Send): HTMLElement {
  const actions: [IconName & Command["op"], string, () => void][] = [
    ["step", "Step", () => stepOnce(client)],
    ["reset", "Reset", () => send({ op: "reset" })],
    ["clear", "Clear dye", () => send({ op: "clear" })],
  ];
  const hasDye = ABILITIES[world.settings.kind].ops.includes("dye");
  const offered = actions.filter(([op]) => world.may(op) && (op !== "clear" || hasDye));
  return element("div", { className: "transport" }, ...offered.map((each) => iconButton(...each)));
}

/** A rewind drops what came after, so the slider only chooses, and a button acts. */
function createTimeline(world: World, send: Send) {
  const slider = element("input", { type: "range", ariaLabel: "Timeline" });
  const [first, last] = [element("span"), element("span")];
  const rewind = element("button", { type: "button", disabled: true }, "Rewind");
  let chosen: number | undefined;
  let epoch = 0;
  const choose = (tick?: number) => {
    chosen = tick;
    rewind.disabled = tick === undefined;
    rewind.textContent =
      tick === undefined ? "Slide back to rewind" : `Rewind to ${clock(world, tick)}`;
    slider.value = tick === undefined ? slider.max : String(tick);
    slider.ariaValueText = tick === undefined ? "Now" : clock(world, tick);
  };
  slider.addEventListener("input", () =>
    choose(slider.value === slider.max ? undefined : slider.valueAsNumber),
  );
  rewind.addEventListener("click", () => send({ op: "rewind", tick: chosen ?? 0 }));
  const follow = (status: WorldStatus) => {
    const { earliest_tick, tick } = status;
    Object.assign(slider, { min: earliest_tick, max: tick });
    [first.textContent, last.textContent] = [clock(world, earliest_tick), clock(world, tick)];
    choose(
      status.epoch === epoch && chosen !== undefined ? Math.max(chosen, earliest_tick) : undefined,
    );
    epoch = status.epoch;
  };
  const ends = element("p", { className: "ends" }, first, last);
  const section = element(
    "section",
    { hidden: !world.may("rewind") },
    element("h3", {}, "Timeline"),
    slider,
    ends,
    rewind,
  );
  return { section, follow };
}

/** A name as people type it, in the letters that the server takes. */
function toSaveName(typed: string): string {
  const unaccented = typed.normalize("NFKD").replace(/\p{M}/gu, "");
  return unaccented
    .replace(/[^\w-]+/g, " ")
    .trim()
    .replaceAll(" ", "-")
    .slice(0, 64);
}

function createSaves(world: World, send: Send) {
  const input = element("input", {
    ariaLabel: "Name of the save",
    placeholder: "Name",
    maxLength: 64,
  });
  const form = element(
    "form",
    { className: "row", hidden: !world.may("save") },
    input,
    element("button", { className: "primary" }, "Save"),
  );
  const list = element("ul", { ariaLabel: "Saves" });
  let taken: string[] = [];
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const stem = toSaveName(input.value) || "save";
    // Saving never replaces an earlier save.
    let name = stem;
    for (let count = 2; taken.includes(name); count++) name = `${stem.slice(0, 60)}-${count}`;
    taken.push(name);
    input.value = "";
    send({ op: "save", name }, `Saved as ${name}`);
  });
  const show = steadyList(list, ([name, { tick }]: [string, { tick: number }]) => {
    const load = textButton("Load", `Load ${name}`, () =>
      send({ op: "load", name }, `Loaded ${name}`),
    );
    const forget = textButton("Delete", `Delete ${name}`, () => {
      if (confirm(`Delete the save ${name}?`)) send({ op: "save", name, forget: true });
    });
    [load.hidden, forget.hidden] = [!world.may("load"), !world.may("save")];
    return listRow(name, clock(world, tick), load, forget);
  });
  const follow = ({ saves }: WorldStatus) => {
    taken = Object.keys(saves);
    show(Object.entries(saves));
  };
  return { section: element("section", {}, element("h3", {}, "Saves"), form, list), follow };
}

export function furnishTime(visit: Visit, signal: AbortSignal): Node[] {
  const world = visit.client.world as World;
  const send: Send = (command, success) => {
    const tell = () => success && showToast(success, "good");
    attempt(visit.client.send(command).then(tell).then(refresh));
  };
  const parts = [createTimeline(world, send), createSaves(world, send)];
  const follow = (status: WorldStatus) => {
    for (const part of parts) part.follow(status);
  };
  const refresh = watchStatus(visit, follow, signal);
  return [createTransport(visit, world, send), ...parts.map(({ section }) => section)];
}
