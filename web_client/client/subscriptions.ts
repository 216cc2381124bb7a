import type { Subscription } from "./commands.ts";

const DEFAULT_RATE = 30;

/** The least subscription that gives each of these all that it asks for. */
export function mergeSubscriptions(all: Subscription[]): Subscription {
  if (all.length <= 1) return all[0] ?? {};
  const watchers = all.filter(({ fields }) => fields?.length);
  const limits = all.flatMap(({ max_message }) => max_message ?? []);
  const merged: Subscription = { summary: Math.max(...all.map(({ summary = 0 }) => summary)) };
  if (limits.length > 0) merged.max_message = Math.min(...limits);
  if (watchers.length === 0) return merged;
  return {
    ...merged,
    fields: [...new Set(watchers.flatMap(({ fields = [] }) => fields))],
    codec: watchers.some(({ codec }) => codec === "compact") ? "compact" : "plain",
    rate: Math.max(...watchers.map(({ rate = DEFAULT_RATE }) => rate)),
  };
}
