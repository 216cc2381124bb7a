// The fields that are shown side by side.

import { find } from "../common/find.ts";
import { KINDS } from "../stage/kinds/index.ts";
import type { Desk, Sight } from "./desk.ts";
import { MAX_FIELDS } from "./layout.ts";
import { Pane } from "./pane.ts";

// A 3D world is seen from a corner, so its own proportions say little.
const SPATIAL_ASPECT = 16 / 9;

export class Panes {
  readonly #panes: Pane[] = [];
  readonly #row = find("#panes");
  readonly #add = find<HTMLButtonElement>("#add-field");
  #fields: string[] = [];
  #defaults: string[] = [];

  constructor(private readonly desk: Desk) {
    this.#add.addEventListener("click", () => {
      const offered = [...this.#defaults, ...Object.keys(this.#panes[0]?.stage.offer.fields ?? {})];
      const field = offered.find((each) => !this.#fields.includes(each)) ?? offered[0] ?? "";
      desk.arrange({ fields: [...this.#fields, field] });
    });
  }

  draw({ world }: Sight): void {
    const { kind, size } = world.settings;
    this.#defaults = KINDS[kind].panes;
    this.#fields = this.desk.layout.fields ?? this.#defaults;
    for (const pane of this.#panes.splice(this.#fields.length)) pane.destroy();
    for (const [place, field] of this.#fields.entries()) {
      this.#panes[place] ??= this.#createPane();
      this.#panes[place].draw(field);
    }
    const aspect = size.length === 2 ? size[0] / size[1] : SPATIAL_ASPECT;
    this.#row.style.setProperty("--aspect", String(aspect));
    this.#add.disabled = this.#fields.length >= MAX_FIELDS;
  }

  #createPane(): Pane {
    const replace = (...fields: string[]) => {
      const place = this.#panes.indexOf(pane);
      const [before, after] = [this.#fields.slice(0, place), this.#fields.slice(place + 1)];
      return { fields: [...before, ...fields, ...after] };
    };
    const pane = new Pane(this.desk.client, {
      choose: (field) => this.desk.arrange(replace(field)),
      remove: () => {
        const change = replace();
        this.#panes.splice(this.#panes.indexOf(pane), 1);
        pane.destroy();
        this.desk.arrange(change);
        this.#add.focus();
      },
    });
    this.#row.append(pane.element);
    return pane;
  }
}
