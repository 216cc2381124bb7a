import type { Op, Paint, World } from "../../client/index.ts";
import type { Gesture } from "../pointers.ts";
import { dye, type Grip, lift, pour, stir } from "./liquid-gestures.ts";

/** How a tool moves in 3D: along the water, up out of it, or along and well above it. */
export type Aim = "level" | "upright" | "above";

export interface Tool {
  label: string;
  hint: string;
  op: Op;
  aim: Aim;
  takesColour?: boolean;
  takesBrush?: boolean;
  use(world: World, grip: Grip, paint: Paint): Gesture;
}

const BRUSHES: Tool[] = [
  { label: "Stir", hint: "Drag the water to stir", op: "force", aim: "level", use: stir },
  { label: "Lift", hint: "Hold the water to pick it up", op: "force", aim: "upright", use: lift },
  { label: "Pour", hint: "Hold to pour", op: "pour", aim: "above", takesColour: true, use: pour },
  {
    label: "Dye",
    hint: "Drag the water to dye it",
    op: "dye",
    aim: "level",
    takesColour: true,
    use: dye,
  },
];

export const TOOLS = BRUSHES.map((tool): Tool => ({ ...tool, takesBrush: true }));
