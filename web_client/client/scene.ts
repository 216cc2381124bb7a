// A scene as the server resolves it. docs/scenes.md explains each key.

/** In metres; x points right and y up. */
export type Point = [x: number, y: number];

/** Linear, from 0 up. It may exceed 1. */
export type Color = [red: number, green: number, blue: number];

/** An object has exactly one of `point`, `circle` and `box`. */
export interface Shape {
  point?: Point;
  circle?: { center: Point; radius: number };
  box?: { min: Point; max: Point };
  rotation?: number;
}

export interface Obstacle extends Shape {
  type: "obstacle";
}

export interface Emitter extends Shape {
  type: "emitter";
  label?: string;
  velocity?: Point;
  dye?: Color;
  opening?: number;
}

export type Measure = "ink" | "dye.r" | "dye.g" | "dye.b" | "speed" | "velocity.x" | "velocity.y";

export interface Probe extends Shape {
  type: "probe";
  label?: string;
  unit?: string;
  measure: Measure;
  reduce?: "mean" | "min" | "max" | "integral" | "fraction";
  threshold?: number;
}

export interface Trigger {
  type: "trigger";
  label?: string;
  probe: string;
  above?: number;
  below?: number;
  rearm?: number;
  hold?: number;
  once?: boolean;
  then?: object[];
}

export type SceneObject = Obstacle | Emitter | Probe | Trigger;

export interface Look {
  background?: Color;
  glow?: number;
  ripple?: number;
  ramp?: Color[];
}

export interface PlayRules {
  ops?: string[];
  valves?: string[];
  writable?: string[];
  types?: string[];
  max_objects?: number;
  max_radius?: number;
  max_speed?: number;
  max_dye?: number;
}

export interface Scene {
  kind: string;
  size: Point;
  cells: [columns: number, rows: number];
  dye_cells?: [columns: number, rows: number];
  tick_rate?: number;
  params?: Record<string, number>;
  look?: Look;
  play?: PlayRules;
  objects?: Record<string, SceneObject>;
}
