import { FIELDS, isFieldName } from "../views/fields.ts";
import { type Choice, readChoice, SWITCHES, writeChoice } from "./choice.ts";
import { find, fromTemplate } from "./dom.ts";

const input = (value: string) => find<HTMLInputElement>(`#views input[value="${value}"]`);

/** The menu of what to see. The address keeps the choice, so a reload or a link shows the same. */
export class ViewMenu {
  choice = readChoice(location.hash);

  constructor(onChange: () => void) {
    for (const [name, { label }] of Object.entries(FIELDS)) {
      const option = fromTemplate(".option");
      find<HTMLInputElement>("input", option).value = name;
      find("span", option).textContent = label;
      find("#fields").append(option);
    }
    this.#show();
    find("#views").addEventListener("change", () => {
      this.choice = this.#read();
      const { pathname, search, hash } = location;
      history.replaceState(null, "", pathname + search + writeChoice(hash, this.choice));
      this.#show();
      onChange();
    });
  }

  #read(): Choice {
    const { value } = find<HTMLInputElement>("#fields :checked");
    const choice = { ...this.choice, field: isFieldName(value) ? value : "dye" };
    for (const name of SWITCHES) choice[name] = input(name).checked;
    return choice;
  }

  #show(): void {
    const { field } = this.choice;
    input(field).checked = true;
    for (const name of SWITCHES) input(name).checked = this.choice[name];
    find("#views summary span").textContent = FIELDS[field].label;
  }
}
