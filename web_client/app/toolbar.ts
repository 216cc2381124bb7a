import { KeyedChildren } from "../stage/dom.ts";
import type { Controls, Tool } from "../stage/index.ts";
import { find, fromTemplate } from "./dom.ts";

/** A stage's tools, as a group of radio buttons. */
export class Toolbar {
  readonly #buttons = new KeyedChildren(find("#tools"), (tool: Tool) => {
    const button = fromTemplate(".tool");
    find("span", button).textContent = tool.label;
    button.addEventListener("change", () => this.onChoice(tool));
    return button;
  });

  constructor(private readonly onChoice: (tool: Tool) => void) {}

  draw({ tools, chosen }: Controls): void {
    find("#tools").hidden = tools.length < 2;
    this.#buttons.update(new Map(tools.map((tool) => [tool, tool])), (button, tool) => {
      find<HTMLInputElement>("input", button).checked = tool === chosen;
    });
  }
}
