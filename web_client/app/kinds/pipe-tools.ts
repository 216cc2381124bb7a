import { type Op, type Paint, Stroke, type World } from "../../client/index.ts";
import { pipesNear, planRun } from "../../views/pipes/runs.ts";
import { find } from "../dom.ts";
import type { FlatLayout } from "../flat-layout.ts";
import { type Gesture, strokeGesture } from "../pointers.ts";

export interface PipeTool {
  label: string;
  hint: string;
  op: Op;
  use(world: World, layout: FlatLayout, press: PointerEvent, paint: Paint): Gesture;
}

const dye: PipeTool["use"] = (world, layout, press, paint) => {
  const start = { at: layout.locate(press), timeMs: press.timeStamp };
  const stroke = new Stroke(world, paint, start, { strength: 0 });
  return strokeGesture(stroke, (event) => layout.locate(event));
};

const lay: PipeTool["use"] = (world, layout, press) => {
  const draft = find("#draft");
  const from = layout.locate(press);
  let line = planRun(world, from, from);
  return {
    move(event) {
      line = planRun(world, from, layout.locate(event));
      draft.setAttribute("d", "");
      if (line) layout.drawOutline(draft, { line });
      return [];
    },
    end() {
      draft.setAttribute("d", "");
      const name = `pipe-${Math.random().toString(36).slice(2, 10)}`;
      return line ? [{ op: "put", name, object: { type: "pipe", line } }] : [];
    },
  };
};

const remove: PipeTool["use"] = (world, layout, press) => {
  const isOwn = (name: string) => world.role === "admin" || world.owners.get(name) === world.player;
  const hit = pipesNear(world, layout.locate(press)).find(
    ({ name, distance, width }) => distance <= width && isOwn(name),
  );
  return { begin: () => (hit ? [{ op: "remove", name: hit.name }] : []), move: () => [] };
};

const DYE: PipeTool = { label: "Dye", hint: "Drag the liquid to dye it", op: "dye", use: dye };
const PLUMBING: PipeTool[] = [
  { label: "Lay pipe", hint: "Drag to lay a pipe", op: "put", use: lay },
  { label: "Remove", hint: "Click a pipe that you laid", op: "remove", use: remove },
];

/** A painted flow would not enter a new pipe. */
export function pipeTools({ role, settings }: World): PipeTool[] {
  const mayOwnPipes = role === "admin" || (settings.play?.types?.includes("pipe") ?? false);
  return mayOwnPipes && !("flow_map" in settings) ? [DYE, ...PLUMBING] : [DYE];
}
