import { type Paint, Stroke, type World } from "../../client/index.ts";
import { Run } from "../../views/pipes/runs.ts";
import type { FlatLayout } from "../flat-layout.ts";
import { type Gesture, strokeGesture } from "../pointers.ts";
import type { Surface } from "../surface.ts";
import type { Tool } from "../toolbox.ts";

// A finger misses by about this much.
const SNAP_PIXELS = 14;

export interface PipeTool extends Tool {
  use(
    world: World,
    layout: FlatLayout,
    press: PointerEvent,
    paint: Paint,
    surface: Surface,
  ): Gesture;
}

const dye: PipeTool["use"] = (world, layout, press, paint, { brush }) => {
  const start = { at: layout.locate(press), timeMs: press.timeStamp };
  const stroke = new Stroke(world, paint, start, { strength: 0, scale: brush });
  return strokeGesture(stroke, (event) => layout.locate(event));
};

const lay: PipeTool["use"] = (world, layout, press, _paint, surface) => {
  const draft = surface.find("#draft");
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

const DYE: PipeTool = {
  label: "Dye",
  hint: "Drag the liquid to dye it",
  op: "dye",
  takesColour: true,
  takesBrush: true,
  use: dye,
};
const LAY: PipeTool = {
  label: "Lay pipe",
  hint: "Drag to lay a pipe, and turn to bend it",
  op: "put",
  use: lay,
};

/** A painted flow would not enter a new pipe. */
export function pipeTools({ role, settings }: World): PipeTool[] {
  const mayOwnPipes = role === "admin" || (settings.play?.types?.includes("pipe") ?? false);
  return mayOwnPipes && !("flow_map" in settings) ? [DYE, LAY] : [DYE];
}
