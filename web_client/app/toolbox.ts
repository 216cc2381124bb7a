import type { Op, World } from "../client/index.ts";
import { find, fromTemplate, KeyedChildren } from "./dom.ts";

/** The choice among the tools that the world allows: a group of radio buttons. */
export class Toolbox<Tool extends { label: string; op: Op }> {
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

  offer(world: World, tools: Tool[]): void {
    const allowed = tools.filter(({ op }) => world.may(op));
    if (!this.chosen || !allowed.includes(this.chosen)) this.chosen = allowed[0];
    find("#tools").hidden = allowed.length < 2;
    this.#buttons.update(new Map(allowed.map((tool) => [tool, tool])), (button, tool) => {
      find<HTMLInputElement>("input", button).checked = tool === this.chosen;
    });
  }
}
