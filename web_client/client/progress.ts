import type { Trigger } from "./generated.ts";

/** How near a probe's value is to entering a trigger, from 0 to 1. Only 1 is at the threshold. */
export function triggerProgress({ above, below }: Trigger, value: number | null): number {
  const threshold = above ?? below;
  if (value === null || threshold === undefined) return 0;
  const shortfall = above === undefined ? value - threshold : threshold - value;
  if (shortfall <= 0) return 1;
  // The way from zero is the natural scale, where it leads to the threshold. Elsewhere the
  // progress halves when the shortfall equals the threshold.
  const startsAtZero = above === undefined ? threshold < 0 : threshold > 0;
  if (startsAtZero) return Math.max(value / threshold, 0);
  return Math.abs(threshold) / (Math.abs(threshold) + shortfall);
}
