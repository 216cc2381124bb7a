import { type Paint, type Pipe, Stroke, type World } from "../../client/index.ts";
import { Run } from "../../views/pipes/runs.ts";
import { KeyedChildren } from "../dom.ts";
import type { FlatLayout } from "../flat-layout.ts";
import { createPath } from "../outlines.ts";
import { type Gesture, strokeGesture } from "../pointers.ts";
import type { Surface } from "../surface.ts";
import type { Tool } from "../toolbox.ts";

// A finger misses by about this much.
const SNAP_PIXELS = 14;

export interface PipeTool extends Tool {
  use(world: World, layout: FlatLayout, press: PointerEvent, paint: Paint, draft: Element): Gesture;
}

const dye: PipeTool["use"] = (world, layout, press, paint) => {
  const start = { at: layout.locate(press), timeMs: press.timeStamp };
  const stroke = new Stroke(world, paint, start, { strength: 0 });
  return strokeGesture(stroke, (event) => layout.locate(event));
};

const lay: PipeTool["use"] = (world, layout, press, _paint, draft) => {
  const run = new Run(world, layout.locate(press), SNAP_PIXELS / layout.viewport.pixelsPerMetre);
  return {
    move(event) {
      run.extend(layout.locate(event));
      const { line } = run;
      draft.setAttribute("d", "");
      if (line) layout.drawOutline(draft, { line });
      return [];
    },
    end() {
      draft.setAttribute("d", "");
      return run.finish(`pipe-${Math.random().toString(36).slice(2, 10)}`);
    },
  };
};

// Of all the drawing, only the marks of RemovablePipes take pointers.
const remove: PipeTool["use"] = (_world, _layout, { target }) => {
  const name = target instanceof SVGElement ? target.dataset.name : undefined;
  return { begin: () => (name ? [{ op: "remove", name }] : []), move: () => [] };
};

/** A mark over each pipe that this player may remove, whatever its shape. */
export class RemovablePipes {
  readonly #marks: KeyedChildren<string, SVGPathElement>;

  constructor(surface: Surface) {
    this.#marks = new KeyedChildren(surface.find("#removable"), createPath);
  }

  /** Returns how many there are. */
  draw(world: World, layout: FlatLayout, areShown: boolean): number {
    const pipes = new Map<string, Pipe>();
    for (const [name, object] of areShown ? world.objects : []) {
      const isOwn = world.role === "admin" || world.owners.get(name) === world.player;
      if (object.type === "pipe" && isOwn) pipes.set(name, object);
    }
    this.#marks.update(pipes, (path, pipe, name) => layout.pinOutline(path, name, pipe));
    return pipes.size;
  }
}

const DYE: PipeTool = {
  label: "Dye",
  hint: "Drag the liquid to dye it",
  op: "dye",
  takesColour: true,
  use: dye,
};
const PLUMBING: PipeTool[] = [
  { label: "Lay pipe", hint: "Drag to lay a pipe, and turn to bend it", op: "put", use: lay },
  { label: "Remove", hint: "Pick a marked pipe to take it up", op: "remove", use: remove },
];

/** A painted flow would not enter a new pipe. */
export function pipeTools({ role, settings }: World): PipeTool[] {
  const mayOwnPipes = role === "admin" || (settings.play?.types?.includes("pipe") ?? false);
  return mayOwnPipes && !("flow_map" in settings) ? [DYE, ...PLUMBING] : [DYE];
}
