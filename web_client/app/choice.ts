// What the visitor has chosen to see, as the fragment of the page's address spells it.

/** What a kind of world can show, by the names in the address. */
export interface Offer {
  fields: Record<string, { label: string }>;
  switches: Record<string, { label: string }>;
  /** The default field, if that is not the first. */
  preferred?: string;
}

export interface Choice {
  field: string;
  switches: string[];
}

const defaultField = ({ fields, preferred }: Offer) => preferred ?? Object.keys(fields)[0] ?? "";

/** Passes over what is not on offer. */
export function readChoice(fragment: string, offer: Offer): Choice {
  const params = new URLSearchParams(fragment.slice(1));
  const field = params.get("show") ?? "";
  const switches = params.get("with")?.split(",") ?? [];
  return {
    field: Object.hasOwn(offer.fields, field) ? field : defaultField(offer),
    switches: Object.keys(offer.switches).filter((name) => switches.includes(name)),
  };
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
