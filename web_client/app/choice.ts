// What the visitor has chosen to see, as the fragment of the page's address spells it.

import { type Choice, defaultField, type Offer, settleChoice } from "../stage/choice.ts";

/** What it asks for, whether or not that is on offer. */
export function readWish(fragment: string): Partial<Choice> {
  const params = new URLSearchParams(fragment.slice(1));
  return { field: params.get("show") ?? undefined, switches: params.get("with")?.split(",") };
}

export function readChoice(fragment: string, offer: Offer): Choice {
  return settleChoice(readWish(fragment), offer);
}

/** Keeps whatever else the fragment holds, and leaves out the defaults. */
export function writeChoice(fragment: string, { field, switches }: Choice, offer: Offer): string {
  const others = fragment
    .slice(1)
    .split("&")
    .filter((part) => !/^(show=|with=|$)/.test(part));
  if (field !== defaultField(offer)) others.push(`show=${field}`);
  if (switches.length > 0) others.push(`with=${switches.join()}`);
  return others.length > 0 ? `#${others.join("&")}` : "";
}
