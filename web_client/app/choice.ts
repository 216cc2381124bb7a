// What the visitor has chosen to see, as the fragment of the page's address spells it.

import { isFieldName, type Layers } from "../views/fields.ts";

export const SWITCHES = ["arrows", "tracers", "stats"] as const;

export interface Choice extends Layers {
  stats: boolean;
}

export function readChoice(fragment: string): Choice {
  const params = new URLSearchParams(fragment.slice(1));
  const field = params.get("show") ?? "";
  const switches = params.get("with")?.split(",") ?? [];
  return {
    field: isFieldName(field) ? field : "dye",
    arrows: switches.includes("arrows"),
    tracers: switches.includes("tracers"),
    stats: switches.includes("stats"),
  };
}

/** Keeps whatever else the fragment holds, and leaves out the defaults. */
export function writeChoice(fragment: string, choice: Choice): string {
  const others = fragment
    .slice(1)
    .split("&")
    .filter((part) => !/^(show=|with=|$)/.test(part));
  const switches = SWITCHES.filter((name) => choice[name]);
  if (choice.field !== "dye") others.push(`show=${choice.field}`);
  if (switches.length > 0) others.push(`with=${switches.join()}`);
  return others.length > 0 ? `#${others.join("&")}` : "";
}
