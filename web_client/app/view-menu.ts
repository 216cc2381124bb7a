import { type Choice, type Offer, readChoice, writeChoice } from "./choice.ts";
import { find, fromTemplate } from "./dom.ts";

function createOptions(type: "radio" | "checkbox", offered: Offer["fields"], checked: string[]) {
  return Object.entries(offered).map(([value, { label }]) => {
    const option = fromTemplate(".option");
    Object.assign(find("input", option), {
      type,
      name: type,
      value,
      checked: checked.includes(value),
    });
    find("span", option).textContent = label;
    return option;
  });
}

function checkedIn(group: string): string[] {
  return [...find(group).querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
}

/** The menu of what to see. The address keeps the choice, so a reload or a link shows the same. */
export class ViewMenu {
  choice: Choice;

  constructor(
    private readonly offer: Offer,
    private readonly onChange: () => void,
  ) {
    this.choice = readChoice(location.hash, offer);
    find("#fields").append(...createOptions("radio", offer.fields, [this.choice.field]));
    find("#switches").append(...createOptions("checkbox", offer.switches, this.choice.switches));
    this.#showTitle();
    find("#views").addEventListener("change", () => {
      this.choice = { field: checkedIn("#fields")[0] ?? "", switches: checkedIn("#switches") };
      const { pathname, search, hash } = location;
      history.replaceState(null, "", pathname + search + writeChoice(hash, this.choice, offer));
      this.#showTitle();
      onChange();
    });
  }

  /** Changes the default field. One that the address names stays. */
  prefer(field?: string): void {
    if (field === this.offer.preferred) return;
    this.offer.preferred = field;
    this.choice = readChoice(location.hash, this.offer);
    find<HTMLInputElement>(`#fields [value="${this.choice.field}"]`).checked = true;
    this.#showTitle();
    this.onChange();
  }

  #showTitle(): void {
    find("#views summary span").textContent = this.offer.fields[this.choice.field]?.label ?? "";
  }
}
