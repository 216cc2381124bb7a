// What the page shows, as the fragment of its address spells it.

/** The time spans of the charts in seconds, by their names. */
export const SPANS = { "10s": 10, "1min": 60, "10min": 600, "1h": 3600, "24h": 86400 };
export type Span = keyof typeof SPANS;

export const MAX_FIELDS = 6;
export const MAX_CHARTS = 12;
const DEFAULT_SPAN = "1min";
const NAME = /^[\w-]{1,64}$/;

/** A list that is undefined is left to the world's defaults. */
export interface Layout {
  fields?: string[];
  charts?: string[];
  span: Span;
}

function readNames(list: string | null): string[] | undefined {
  return list?.split(",").filter((name) => NAME.test(name));
}

/** Passes over what makes no sense. */
export function readLayout(fragment: string): Layout {
  const params = new URLSearchParams(fragment.slice(1));
  const charts = readNames(params.get("charts"));
  const span = params.get("span") ?? "";
  return {
    fields: readNames(params.get("fields"))?.slice(0, MAX_FIELDS),
    charts: charts && [...new Set(charts)].slice(0, MAX_CHARTS),
    span: Object.hasOwn(SPANS, span) ? (span as Span) : DEFAULT_SPAN,
  };
}

/** The fragment holds a token only if one is given here. */
export function writeLayout({ fields, charts, span }: Layout, token?: string): string {
  const parts = [
    fields && `fields=${fields.join()}`,
    charts && `charts=${charts.join()}`,
    span !== DEFAULT_SPAN && `span=${span}`,
    token && `token=${encodeURIComponent(token)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `#${parts.join("&")}` : "";
}
