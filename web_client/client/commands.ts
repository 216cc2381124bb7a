// What a client may send. docs/commands.md explains each op.

import type { Color, Look, Measure, PlayRules, Point, SceneObject } from "./scene.ts";

export interface Subscription {
  fields?: string[];
  /** Frames a second. */
  rate?: number;
  /** Summaries a second. */
  summary?: number;
}

interface Dab {
  at: Point;
  to?: Point;
  radius?: number;
  seconds?: number;
}

export type Command = { key?: string } & (
  | ({ op: "force"; velocity?: Point; pull?: number } & Dab)
  | ({ op: "dye"; dye: Color } & Dab)
  | { op: "valve"; name: string; opening: number }
  | { op: "put"; name: string; object: SceneObject }
  | { op: "remove"; name: string }
  | { op: "remove"; owner: string }
  | { op: "set"; name: string; values: Record<string, unknown> }
  | { op: "set"; params?: Record<string, number>; look?: Look; play?: PlayRules }
  | { op: "cursor"; at: Point | null }
  | { op: "sample"; at: Point[]; measure?: Measure }
  | ({ op: "subscribe" } & Subscription)
  | { op: "step"; ticks?: number }
  | { op: "pause" | "resume" | "reset" }
);

export type Op = Command["op"];

export type Reply<C extends Command = Command> = { tick: number } & (C extends { op: "sample" }
  ? { values: (number | null)[] }
  : unknown);

/** A refusal by the server, or the code `unavailable` when there is no connection to it. */
export class SluiceError extends Error {
  override name = "SluiceError";
  readonly code: string;

  constructor({ code, message }: { code: string; message: string }) {
    super(message);
    this.code = code;
  }
}
