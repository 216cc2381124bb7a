// What the server sends. docs/protocol.md explains each message.

import type { Op } from "./commands.ts";
import type {
  GridParams,
  LiquidParams,
  Look,
  PlayRules,
  Point,
  Rotation,
  Scene,
  SceneObject,
  SwarmParams,
} from "./generated.ts";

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
  /** When it happened, as in `2025-03-01T12:00:00.000Z`. */
  utc: string;
  trigger?: string;
  edge?: "enter" | "exit";
  value?: number;
  /** Every probe's reading at that tick. */
  probes?: Record<string, number | null>;
  webhook?: string;
  /** In place of an `edge`: the trigger's `then` failed or, with no `trigger`, the world stopped. */
  error?: { code: string; message: string };
}

export interface Gap {
  type: "gap";
  world: string;
  after: number;
  /** The `seq` that events go on from. */
  next: number;
}

/** A cluster has lost touch with the world, or has it again. The connection stays open. */
export interface Service {
  type: "service";
  world: string;
  available: boolean;
  message?: string;
}

export type Quaternion = [x: number, y: number, z: number, w: number];

/** Where a shape's centre is, and how far it is turned about it. */
export interface Pose {
  position: Point;
  /** An angle in 2D. In 3D it is an axis times an angle, and `quaternion` is the same turn. */
  rotation: Rotation;
  quaternion?: Quaternion;
}

export interface Stats {
  real_time_factor: number;
  step_ms: number;
  late_ticks: number;
  top_speed: number | null;
  /** Of a grid. */
  residual?: number | null;
  iterations?: number;
  /** Of a liquid. */
  particles?: number;
  full?: boolean;
  density_min?: number | null;
  density_max?: number | null;
  wall_pressure?: number | null;
  neighbors_mean?: number | null;
  neighbors_max?: number | null;
  substeps?: number;
  speed_limit?: number;
  /** Of a swarm, beside `particles` and the neighbours. */
  polarization?: number | null;
  mean_speed?: number | null;
  /** Of a pipe world. */
  inflow?: number;
  outflow?: number;
  wet_cells?: number;
  solves?: number;
  dye_lags?: boolean;
  too_wide?: boolean;
  /** Milliseconds, by the name of the kernel. */
  passes: Record<string, number>;
}

export interface Fitting {
  /** In m³/s. For a tank, how fast it fills. A pipe has none. */
  flow?: number;
  /** Of a tank, in metres. */
  level?: number;
  cut_off: boolean;
  blocked: boolean;
  /** Why it is cut off or blocked. */
  why?: string;
}

export interface Summary extends Stamped {
  type: "summary";
  time: number;
  paused: boolean;
  probes: Record<string, number | null>;
  triggers: Record<string, boolean>;
  /** The gates and bodies, and whatever moves or glides. */
  bodies: Record<string, Pose>;
  /** Of a pipe world: its inlets, outlets, valves, pumps and tanks, and pipes that are cut off. */
  fittings?: Record<string, Fitting>;
  stats: Stats;
}

export interface Change extends Stamped {
  type: "change";
  op: Op;
  /** Null if no player made it. */
  by?: string | null;
  trigger?: string;
  name?: string;
  object?: SceneObject;
  /** `object` lacks its image, which is the one that it had. */
  keeps_image?: boolean;
  /** The same for its mesh. */
  keeps_mesh?: boolean;
  /** The maps of a pipe world that were replaced. Null is one that was taken away. */
  maps?: Partial<Record<"mask" | "flow_map" | "source_map", string | null>>;
  /** Whom a `kick` is for. */
  player?: string;
  /** How long a `move` glides for, or a `kick` lasts. */
  seconds?: number;
  owner?: string | null;
  params?: GridParams | LiquidParams | SwarmParams;
  look?: Look;
  play?: PlayRules;
  paused?: boolean;
  scene?: Scene;
  owners?: Record<string, string>;
}

export interface Cursor {
  connection: number;
  player: string;
  /** What a guest has asked to be called. */
  name?: string;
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
  codec: "plain" | "compact";
  /**
   * On a grid: rows, columns and, if there are several, channels. Row 0 is y = 0. In a liquid:
   * particles and, if there are several, channels; so the second number may be missing too.
   */
  shape: [rows: number, columns: number, channels?: number];
  data: Uint8Array;
  /** The poses at this tick. Of a liquid's compact frames, only `position` has them. */
  bodies?: Record<string, Pose>;
  /** These four are in a plain frame. */
  dtype?: string;
  bytes?: number;
  scale?: number;
  offset?: number;
  /** In a compact frame: its quality, from 0 down, and the tick that it is predicted from, if any. */
  tier?: number;
  base?: number;
  /** In one of cells: its RMS difference from the field. */
  error?: number;
  /** In one of particles: the step of its values, and whether they are a shell. */
  step?: number;
  shell?: boolean;
}

/** A piece of a frame's message that is longer than the subscription's `max_message`. */
export interface Part {
  type: "part";
  index: number;
  count: number;
  data: Uint8Array;
}

export type Answer = { type?: undefined; id?: number } & (
  | { ok: true; tick: number }
  | { ok: false; error: { code: string; message: string } }
);

export type Message =
  Hello | WorldEvent | Gap | Service | Summary | Change | Presence | Frame | Part | Answer;
