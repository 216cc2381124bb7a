// How the probes and triggers of a world are named, and how their numbers are written.

import type { Probe, Trigger, World } from "../client/index.ts";
import { formatMark, formatReading } from "../stage/numbers.ts";

export interface Gauge {
  label: string;
  unit: string;
  /** A reading times this is in `unit`. */
  factor: number;
  isCount: boolean;
  /** The triggers that watch it, by name. */
  triggers: Map<string, Trigger>;
}

// By the part of a measure before its dot.
const UNITS: Record<string, string> = {
  speed: "m/s",
  velocity: "m/s",
  pressure: "Pa",
  density: "kg/m³",
  vorticity: "1/s",
  level: "m",
  position: "m",
  force: "N",
  torque: "N·m",
  flow: "m³/s",
  time: "s",
};
// In 2D these are for each metre of depth.
const FLAT_UNITS: Record<string, string> = { ...UNITS, force: "N/m", torque: "N·m/m" };

type Kind = Pick<Gauge, "unit" | "factor" | "isCount">;
const BARE: Kind = { unit: "", factor: 1, isCount: false };

function measuredKind(world: World, { measure = "ink", reduce, difference }: Probe): Kind {
  if (difference) {
    const [first = BARE, second = BARE] = difference.map((name) => kindOf(world, name));
    return JSON.stringify(first) === JSON.stringify(second) ? first : BARE;
  }
  if (reduce === "fraction") return { ...BARE, unit: "%", factor: 100 };
  const isFlat = world.settings.size.length === 2;
  const units = [(isFlat ? FLAT_UNITS : UNITS)[measure.split(".")[0] ?? ""]];
  if (reduce === "integral") units.push(isFlat ? "m²" : "m³");
  const isCount = measure === "count" || measure === "bodies";
  return { unit: units.filter(Boolean).join(" · "), factor: 1, isCount };
}

function kindOf(world: World, name: string): Kind {
  const probe = world.objects.get(name);
  if (probe?.type !== "probe") return BARE;
  const kind = measuredKind(world, probe);
  return probe.unit ? { ...kind, unit: probe.unit, factor: 1 } : kind;
}

/** A gauge for each probe, in the scene's order. */
export function findGauges(world: World): Map<string, Gauge> {
  const gauges = new Map<string, Gauge>();
  for (const [name, { type, label }] of world.objects) {
    if (type !== "probe") continue;
    gauges.set(name, { label: label || name, ...kindOf(world, name), triggers: new Map() });
  }
  for (const [name, object] of world.objects) {
    if (object.type === "trigger") gauges.get(object.probe)?.triggers.set(name, object);
  }
  return gauges;
}

/** `value` may come from a plain object by a name such as `constructor`, so it may be anything. */
export function writeReading(value: unknown, { unit, factor, isCount }: Kind = BARE): string {
  if (typeof value !== "number") return formatReading(null);
  return isCount ? formatMark(value, unit) : formatReading(value * factor, unit);
}

export function thresholdOf({ above, below }: Trigger): number {
  return above ?? below ?? 0;
}

/** In all the digits that its author gave. */
export function writeThreshold(trigger: Trigger, { unit, factor }: Kind = BARE): string {
  const value = String(Number((thresholdOf(trigger) * factor).toPrecision(7))).replace(/^-/, "−");
  return `${trigger.above === undefined ? "below" : "above"} ${value} ${unit}`.trimEnd();
}

/** A world's time as `m:ss` or `h:mm:ss`. */
export function writeTime(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const steps = Math.round(seconds * scale);
  const minutes = Math.floor(steps / (60 * scale));
  const pad = (digits: string) => digits.replace(/^\d(?!\d)/, "0$&");
  const rest = pad(((steps % (60 * scale)) / scale).toFixed(decimals));
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${pad(String(minutes % 60))}:${rest}`;
}
