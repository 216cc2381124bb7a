import type { Op, Paint, World } from "../../client/index.ts";
import { find, fromTemplate, KeyedChildren } from "../dom.ts";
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
  use(world: World, grip: Grip, paint: Paint): Gesture;
}

const TOOLS: Tool[] = [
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

/** The choice among the tools that the world allows: a group of radio buttons. */
export class Toolbox {
  chosen?: Tool;
  readonly #buttons = new KeyedChildren(find("#tools"), (tool: Tool) => {
    const button = fromTemplate(".tool");
    find("span", button).textContent = tool.label;
    button.addEventListener("change", () => {
      this.chosen = tool;
      document.body.classList.remove("stirred");
      this.onChange();
    });
    return button;
  });

  constructor(private readonly onChange: () => void) {}

  offer(world: World): void {
    const allowed = TOOLS.filter(({ op }) => world.may(op));
    if (!this.chosen || !allowed.includes(this.chosen)) this.chosen = allowed[0];
    find("#tools").hidden = allowed.length === 0;
    this.#buttons.update(new Map(allowed.map((tool) => [tool, tool])), (button, tool) => {
      find<HTMLInputElement>("input", button).checked = tool === this.chosen;
    });
  }
}
