// The events as a table for spreadsheets.

import type { WorldEvent } from "../client/index.ts";

/** An event, with the keys that only a log needs. */
export interface LoggedEvent extends WorldEvent {
  utc: string;
  error?: { code: string; message: string };
}

// A spreadsheet takes a cell that starts so for a formula, even after spaces.
const FORMULA = /^[\s]*[=+\-@＝＋－＠]|^[\t\r\n]/;
// Without it Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK = "\uFEFF";
const COLUMNS = [
  "seq",
  "utc",
  "epoch",
  "tick",
  "time",
  "trigger",
  "label",
  "edge",
  "value",
  "error",
];

function writeCell(cell: string | number | undefined): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  // Some spreadsheets split at semicolons or tabs too.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function writeEventsCsv(
  events: LoggedEvent[],
  labelOf: (trigger: string) => string | undefined,
): string {
  const rows = events.map(({ seq, utc, epoch, tick, time, trigger, edge, value, error }) => {
    const label = trigger && labelOf(trigger);
    return [seq, utc, epoch, tick, time, trigger, label, edge, value, error?.message];
  });
  const lines = [COLUMNS, ...rows].map((row) => `${row.map(writeCell).join()}\r\n`);
  return BYTE_ORDER_MARK + lines.join("");
}
