import { element } from "./element.ts";

/** A link to read, and a button that copies it. */
export class LinkBox {
  readonly #input = element("input", { readOnly: true });
  readonly #copy = element("button", { type: "button", className: "primary" }, "Copy");
  readonly element = element("div", { className: "row" }, this.#input, this.#copy);

  constructor(label: string) {
    this.#input.ariaLabel = label;
    // The Clipboard API is missing from pages that are served over plain HTTP.
    this.#copy.addEventListener("click", () => {
      this.#input.select();
      if (document.execCommand("copy")) this.#copy.textContent = "Copied";
    });
  }

  show(link: string): void {
    this.#input.value = link;
    this.#copy.textContent = "Copy";
  }

  focus(): void {
    this.#copy.focus();
  }
}

/** How long an invitation holds, to follow a verb. It may end early, with its maker's own token. */
export function describeEnd(expires?: number): string {
  if (!expires) return "";
  const end = new Date(expires * 1000);
  return ` until ${end.toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
}
