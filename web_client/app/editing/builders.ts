// The tools that put objects into a world.

import type { Circle, Color, LiquidParams, Point, SceneObject, World } from "../../client/index.ts";
import type { AddedTool, Gesture, ToolPress } from "../../stage/index.ts";
import {
  freshName,
  grainOf,
  isFlat,
  isPoured,
  limitOf,
  mayPut,
  measures,
  radiusOf,
} from "./rules.ts";
import { sketchArrow, sketchCircle, sketchCurve } from "./sketches.ts";

/** Puts objects, by name, as one edit. */
export type Build = (objects: Record<string, SceneObject>) => void;

type Builder = Omit<AddedTool, "op" | "marks"> & {
  use(press: ToolPress, build: Build): Gesture;
};

// Radii, as shares of the world's shorter side.
const [WALL, MOUTH, SENSOR, LUMP] = [0.014, 0.02, 0.07, 0.06];
// An emitter's stream would go the length of its arrow in this time.
const ARROW_SECONDS = 0.2;
const EMITTER_DYE = 1.8;
const INLET_PRESSURE = 10_000;
// A trigger on dye waits for this share of its ring to hold this much ink.
const [INKED_SHARE, INK] = [0.5, 0.5];

const brushRadius = ({ world, brush }: ToolPress, share: number) => radiusOf(world, brush * share);
const isSolved = (world: World) => !("flow_map" in world.settings);

function along({ settings }: World, x: number, y: number): Point {
  return settings.size.length === 2 ? [x, y] : [x, y, 0];
}

function dyeOf({ world, paint }: ToolPress, strength: number): Color | undefined {
  const colour = paint(0);
  if (!colour) return undefined;
  const allowed = Math.min(strength, limitOf(world, "max_dye") / Math.max(...colour));
  return colour.map((channel) => allowed * channel) as Color;
}

function round(
  share: number,
  make: (circle: Circle, press: ToolPress) => Record<string, SceneObject>,
): Builder["use"] {
  return (press, build) =>
    sketchCircle(press, brushRadius(press, share), (circle) => build(make(circle, press)));
}

const wall: Builder["use"] = (press, build) =>
  sketchCurve(press, 2 * brushRadius(press, WALL), (shape) =>
    build({ [freshName("wall")]: { type: "obstacle", ...shape } }),
  );

const emitter: Builder["use"] = (press, build) => {
  const { world, at } = press;
  const pours = isPoured(world);
  const radius = Math.max(
    brushRadius(press, MOUTH),
    Math.min(pours ? 1.5 * grainOf(world) : 0, limitOf(world, "max_radius")),
  );
  const [, height] = world.settings.size;
  const usual = along(world, 0, (pours ? -0.1 : 0.2) * Math.min(...world.settings.size));
  // In 3D a press is on the water, and what pours belongs above it.
  const center = at.map((each, axis) =>
    axis === 1 && !isFlat(world) ? (each + height) / 2 : each,
  ) as Point;
  return sketchArrow(press, { width: 2 * radius, usual }, (way) => {
    const pace = Math.min(1 / ARROW_SECONDS, limitOf(world, "max_speed") / Math.hypot(...way));
    const velocity = way.map((metres) => pace * metres) as Point;
    const dye = dyeOf(press, pours ? 1 : EMITTER_DYE);
    build({
      [freshName("emitter")]: { type: "emitter", circle: { center, radius }, velocity, dye },
    });
  });
};

/** It presses as hard as the hardest inlet there is, so that it neither floods nor starves them. */
const inlet = round(MOUTH, (circle, press) => {
  const { objects, settings, role } = press.world;
  const pressures = [...objects.values()].flatMap(
    (each) => (each.type === "inlet" && each.pressure) || [],
  );
  const usual = pressures.length > 0 ? Math.max(...pressures) : INLET_PRESSURE;
  const most = role === "admin" ? Infinity : (settings.play?.max_pressure ?? Infinity);
  const [pressure, dye] = [Math.min(usual, most), dyeOf(press, EMITTER_DYE)];
  return { [freshName("inlet")]: { type: "inlet", circle, pressure, dye } };
});

const gate: Builder["use"] = (press, build) => {
  const { world } = press;
  const usual = along(world, 0, 0.25 * Math.min(...world.settings.size));
  return sketchArrow(press, { width: 2 * brushRadius(press, WALL), usual }, (direction, line) => {
    const extent = Math.hypot(...direction) + 2 * (line.width ?? 0);
    const travel = Math.max(1, extent / limitOf(world, "max_speed"));
    build({ [freshName("valve")]: { type: "gate", line, direction, travel, opening: 0 } });
  });
};

const probe = round(SENSOR, (circle, { world }) => {
  const reading = measures(world, "count")
    ? ({ label: "Count", measure: "count" } as const)
    : ({ label: "Ink", measure: "ink" } as const);
  return { [freshName("probe")]: { type: "probe", circle, ...reading } };
});

/** Half of what would fill the ring with liquid, or twice its even share of a swarm. */
function crowdIn({ radius }: Circle, world: World): number {
  const { settings } = world;
  const room = isFlat(world) ? Math.PI * radius ** 2 : (4 / 3) * Math.PI * radius ** 3;
  if (!("count" in settings)) return room / grainOf(world) ** settings.size.length / 2;
  return (2 * settings.count * room) / settings.size.reduce((product, side) => product * side);
}

const trigger = round(SENSOR, (circle, { world }) => {
  const isDye = !measures(world, "count");
  const reading = isDye
    ? ({ measure: "ink", reduce: "fraction", threshold: INK } as const)
    : ({ measure: "count" } as const);
  const above = isDye ? INKED_SHARE : Math.ceil(crowdIn(circle, world));
  const sensor = freshName("probe");
  return {
    [sensor]: { type: "probe", circle, ...reading },
    [freshName("trigger")]: {
      type: "trigger",
      label: "Trigger",
      probe: sensor,
      above,
      rearm: above / 2,
    },
  };
});

const BUILDERS: Builder[] = [
  {
    label: "Wall",
    hint: "Drag to draw a wall",
    fits: (world) => isFlat(world) && mayPut(world, "obstacle"),
    use: wall,
  },
  {
    label: "Rock",
    hint: "Press to place a rock, and drag to enlarge it",
    fits: (world) => !isFlat(world) && mayPut(world, "obstacle"),
    use: round(LUMP, (circle) => ({ [freshName("rock")]: { type: "obstacle", circle } })),
  },
  {
    label: "Float",
    hint: "Press to drop a ball, and drag to enlarge it",
    fits: (world) => mayPut(world, "body"),
    use: round(LUMP, (circle, { world: { settings } }) => {
      const liquid = (settings.params as LiquidParams).density ?? 1000;
      return { [freshName("float")]: { type: "body", circle, density: Math.max(liquid / 2, 1) } };
    }),
  },
  {
    label: "Emitter",
    hint: "Press to place a stream, and drag to aim it",
    takesColour: true,
    fits: (world) => mayPut(world, "emitter"),
    use: emitter,
  },
  {
    label: "Emitter",
    hint: "Press on a pipe to feed it",
    takesColour: true,
    fits: (world) => isSolved(world) && mayPut(world, "inlet"),
    use: inlet,
  },
  {
    label: "Drain",
    hint: "Press to place a drain, and drag to enlarge it",
    fits: (world) => mayPut(world, "drain"),
    use: round(LUMP, (circle) => ({ [freshName("drain")]: { type: "drain", circle } })),
  },
  {
    label: "Drain",
    hint: "Press on a pipe to let it out",
    fits: (world) => isSolved(world) && mayPut(world, "outlet"),
    use: round(MOUTH, (circle) => ({ [freshName("outlet")]: { type: "outlet", circle } })),
  },
  {
    label: "Valve",
    hint: "Drag to draw a gate, which its wheel opens",
    fits: (world) => isFlat(world) && mayPut(world, "gate"),
    use: gate,
  },
  {
    label: "Valve",
    hint: "Press on a pipe, and drag until the valve spans it",
    fits: (world) => isSolved(world) && mayPut(world, "valve"),
    use: round(2 * MOUTH, (circle) => ({ [freshName("valve")]: { type: "valve", circle } })),
  },
  {
    label: "Probe",
    hint: "Press to measure there, and drag to enlarge it",
    fits: (world) => mayPut(world, "probe"),
    use: probe,
  },
  {
    label: "Trigger",
    hint: "Press to place a ring that lights up when it is filled",
    fits: (world) => mayPut(world, "probe", "trigger"),
    use: trigger,
  },
];

export function buildingTools(build: Build): AddedTool[] {
  return BUILDERS.map((builder) => ({
    ...builder,
    op: "put",
    takesBrush: true,
    use: (press: ToolPress) => builder.use(press, build),
  }));
}
