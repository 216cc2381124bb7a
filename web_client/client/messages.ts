// What the server sends. docs/websocket.md explains each message.

import type { Op } from "./commands.ts";
import type { GridParams, Look, PlayRules, Point, Scene, SceneObject } from "./generated.ts";

export type Role = "view" | "play" | "admin";

interface Stamped {
  world: string;
  epoch: number;
  tick: number;
}

export interface Hello extends Stamped {
  type: "hello";
  protocol: number;
  role: Role;
  player: string;
  guest?: string;
  connection: number;
  ops: Op[];
  seq: number;
  paused: boolean;
  backend: string;
  scene: Scene;
  owners: Record<string, string>;
}

export interface WorldEvent extends Stamped {
  type: "event";
  seq: number;
  time: number;
  trigger?: string;
  edge?: "enter" | "exit";
  value?: number;
  probes?: Record<string, number | null>;
}

export interface Gap {
  type: "gap";
  world: string;
  after: number;
  /** The `seq` that events go on from. */
  next: number;
}

/** Where a shape's centre is, and how far it is turned about it. */
export interface Pose {
  position: Point;
  rotation: number;
}

export interface Stats {
  real_time_factor: number;
  step_ms: number;
  late_ticks: number;
  top_speed: number | null;
  residual: number | null;
  iterations: number;
  /** Milliseconds, by the name of the kernel. */
  passes: Record<string, number>;
}

export interface Summary extends Stamped {
  type: "summary";
  time: number;
  paused: boolean;
  probes: Record<string, number | null>;
  triggers: Record<string, boolean>;
  /** The gates, and whatever moves or glides. */
  bodies: Record<string, Pose>;
  stats: Stats;
}

export interface Change extends Stamped {
  type: "change";
  op: Op;
  by?: string;
  trigger?: string;
  name?: string;
  object?: SceneObject;
  /** `object` lacks its image, which is the one that it had. */
  keeps_image?: boolean;
  /** How long a `move` glides for. */
  seconds?: number;
  owner?: string | null;
  params?: GridParams;
  look?: Look;
  play?: PlayRules;
  paused?: boolean;
  scene?: Scene;
  owners?: Record<string, string>;
}

export interface Cursor {
  connection: number;
  player: string;
  at: Point;
}

export interface Presence {
  type: "presence";
  world: string;
  count: number;
  cursors: Cursor[];
}

export interface Frame {
  type: "frame";
  field: string;
  epoch: number;
  tick: number;
  codec: string;
  /** Rows, columns and, if there are several, channels. Row 0 is y = 0. */
  shape: [rows: number, columns: number, channels?: number];
  dtype: string;
  bytes: number;
  scale: number;
  offset: number;
  data: Uint8Array;
}

export type Answer = { type?: undefined; id?: number } & (
  | { ok: true; tick: number }
  | { ok: false; error: { code: string; message: string } }
);

export type Message = Hello | WorldEvent | Gap | Summary | Change | Presence | Frame | Answer;
