/** What a kind of world can show, by name. */
export interface Offer {
  fields: Record<string, { label: string; unit?: string }>;
  switches: Record<string, { label: string }>;
  /** The default field, if that is not the first. */
  preferred?: string;
}

export interface Choice {
  field: string;
  switches: string[];
}

export function defaultField({ fields, preferred }: Offer): string {
  return preferred ?? Object.keys(fields)[0] ?? "";
}

/** Passes over what is not on offer. */
export function settleChoice({ field = "", switches = [] }: Partial<Choice>, offer: Offer): Choice {
  return {
    field: Object.hasOwn(offer.fields, field) ? field : defaultField(offer),
    switches: Object.keys(offer.switches).filter((name) => switches.includes(name)),
  };
}
