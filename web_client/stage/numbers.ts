const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function powerOfTen(exponent: string): string {
  const digits = exponent.replace(/\D/, "").replace(/\d/g, (d) => SUPERSCRIPTS.charAt(Number(d)));
  return `×10${exponent.startsWith("-") ? "⁻" : ""}${digits}`;
}

function writeSize(size: number, keepsZeros: boolean): string {
  const trim = (digits: string) => (keepsZeros ? digits : String(Number(digits)));
  if (size === 0) return "0";
  if (size >= 999.5 && size < 1e6) return size.toFixed(0);
  if (size >= 0.001 && size < 1e6) return trim(size.toPrecision(3));
  const [digits = "", exponent = ""] = size.toExponential(2).split("e");
  return trim(digits) + powerOfTen(exponent);
}

function write(value: number | null, unit: string, keepsZeros: boolean): string {
  if (value === null) return "–";
  return `${value < 0 ? "−" : ""}${writeSize(Math.abs(value), keepsZeros)} ${unit}`.trimEnd();
}

/** Three significant digits, so that a changing value keeps its width. */
export function formatReading(value: number | null, unit = ""): string {
  return write(value, unit, true);
}

/** A round number, without the zeros at its end. */
export function formatMark(value: number, unit = ""): string {
  return write(value, unit, false);
}

export function formatCount(count: number | null, unit = ""): string {
  return count === null ? "–" : `${Math.round(count)} ${unit}`.trimEnd();
}

export function formatShare(share: number | null): string {
  return share === null ? "–" : `${Math.round(100 * share)}%`.replace("-", "−");
}
