import { find, fromTemplate } from "../common/find.ts";
import type { Controls, Tool } from "../stage/index.ts";
import { icon } from "./icons.ts";

/** A stage's tools, as a group of radio buttons. */
export class Toolbar {
  #buttons = new Map<Tool, HTMLElement>();

  constructor(private readonly onChoice: (tool: Tool) => void) {}

  draw({ tools, chosen }: Controls): void {
    const drawn = [...this.#buttons.keys()];
    if (drawn.length !== tools.length || drawn.some((tool, i) => tool !== tools[i])) {
      this.#buttons = new Map(tools.map((tool) => [tool, this.#createButton(tool)]));
      find("#tools").replaceChildren(...this.#buttons.values());
    }
    find("#tools").hidden = tools.length < 2;
    for (const [tool, button] of this.#buttons)
      find<HTMLInputElement>("input", button).checked = tool === chosen;
  }

  #createButton(tool: Tool): HTMLElement {
    const button = fromTemplate(".tool");
    find("span", button).textContent = tool.label;
    find("span", button).before(icon(tool.label.toLowerCase()));
    button.title = tool.hint;
    button.addEventListener("change", () => this.onChoice(tool));
    return button;
  }
}
