import { find, fromTemplate } from "../common/find.ts";
import type { Choice, Offer, Stage } from "../stage/index.ts";
import { KINDS } from "../stage/kinds/index.ts";
import { readChoice, readWish, writeChoice } from "./choice.ts";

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
  #drawn = "";

  constructor(
    private readonly stage: Stage,
    private readonly onChoice: (choice: Choice) => void,
  ) {
    stage.on("choice", () => this.#draw());
    this.#apply();
    find("#views").addEventListener("change", () => {
      const choice = { field: checkedIn("#fields")[0] ?? "", switches: checkedIn("#switches") };
      const { pathname, search, hash } = location;
      history.replaceState(null, "", pathname + search + writeChoice(hash, choice, this.#offer));
      this.#apply();
      this.#draw();
    });
  }

  #apply(): void {
    const wish = readWish(location.hash);
    this.stage.set({ ...wish, fills: !wish.switches?.includes("edges") });
  }

  get #offer(): Offer {
    const { offer } = this.stage;
    const settings = this.stage.client.world?.settings;
    const mayCrop = settings?.size.length === 2 && KINDS[settings.kind].mayCrop;
    const edges = mayCrop && { edges: { label: "Whole world" } };
    return { ...offer, switches: { ...offer.switches, ...edges, stats: { label: "Stats" } } };
  }

  #draw(): void {
    const offer = this.#offer;
    const choice = readChoice(location.hash, offer);
    // Making the options again would take the focus from one.
    if (JSON.stringify(offer) !== this.#drawn) {
      this.#drawn = JSON.stringify(offer);
      find("#fields").replaceChildren(...createOptions("radio", offer.fields, [choice.field]));
      find("#switches").replaceChildren(
        ...createOptions("checkbox", offer.switches, choice.switches),
      );
    }
    find("#views summary span").textContent = offer.fields[choice.field]?.label ?? "";
    this.onChoice(choice);
  }
}
