// biome-ignore-all format: generated
// Generated from the tables in the source by: cmake --build build --target generate

/** Sizes for a hardware GPU. */
export interface GridOnGpu {
  /** Replaces `cells`. */
  cells?: [number, number];
  /** Replaces `dye_cells`. */
  dye_cells?: [number, number];
}

export type Velocity = [number, number] | [number, number, number];

/** An edge that has a velocity. */
export interface MovingEdge {
  /** A wall that slides along itself at this velocity, and drags the fluid. In m/s. */
  wall?: Velocity;
  /** Fluid crosses the edge at this mean velocity. In m/s. */
  inflow?: Velocity;
  /** How an inflow varies along the edge. A parabola peaks at 1.5 times the mean. @default "flat" */
  profile?: "flat" | "parabolic";
}

export type Edge = "wall" | "open" | "slip" | "wrap" | MovingEdge;

/** Fluid sticks to a `wall`, slides along a `slip` edge, passes freely through an `open` one, and comes back in at the opposite side if both are `wrap`. */
export interface Edges {
  /** At x = 0. */
  left?: Edge;
  /** At the largest x. */
  right?: Edge;
  /** At y = 0. */
  bottom?: Edge;
  /** At the largest y. */
  top?: Edge;
}

/** The physics of a grid world. */
export interface GridParams {
  /** Kinematic viscosity. Water has 1e-6, and air 1.5e-5. In m²/s. @default 0 */
  viscosity?: number;
  /** Of the fluid. It scales pressures and forces, and leaves the flow as it is. In kg/m³. @default 1000 */
  density?: number;
  /** Vorticity confinement, which keeps small swirls alive. @default 0 */
  confinement?: number;
  /** The flow slows as exp(-velocity_decay · t). In 1/s. @default 0 */
  velocity_decay?: number;
  /** Dye fades as exp(-dye_decay · t). In 1/s. @default 0 */
  dye_decay?: number;
  /** How fast dye spreads through still fluid. In m²/s. @default 0 */
  dye_diffusion?: number;
  /** The upward acceleration for each unit of ink. If negative, dye sinks. In m/s². @default 0 */
  buoyancy?: number;
  /** The share of a tick's divergence that the projection may leave. @default 0.01 */
  pressure_tolerance?: number;
}

export type Color = [number, number, number];

/** Hints for viewers. */
export interface Look {
  /** The colour behind the dye, as linear red, green and blue. */
  background?: [number, number, number];
  /** How strongly bright dye blooms. */
  glow?: number;
  /** How strongly a sun behind a grid's dye casts shafts of light and shadow. */
  rays?: number;
  /** How strongly the dye's gradient is shaded. */
  ripple?: number;
  /** Colours that ink is mapped through. A swarm's particles pass through them as they age, and its boids are tinted with them. */
  ramp?: Color[];
  /** What a pipe world shows at first, and what its `ramp` colours. */
  ramp_by?: "dye" | "speed" | "pressure";
  /** What a boid is drawn as. */
  figure?: "fish" | "bird";
  /** How long a boid is drawn. In m. */
  figure_length?: number;
}

/** What players may do. */
export interface PlayRules {
  /** Which of the ops for `play` they may use. Listing one for `admin` grants nothing. */
  ops?: ("force" | "dye" | "pour" | "valve" | "sample" | "subscribe" | "ack" | "cursor" | "put" | "remove" | "move" | "set" | "pause" | "resume" | "step" | "reset" | "save" | "load" | "rewind" | "fork" | "clear" | "kick")[];
  /** The objects that they may turn with `valve`. */
  valves?: string[];
  /** The objects of others that they may `set` or `move`. */
  writable?: string[];
  /** The types of object that they may `put`. */
  types?: ("obstacle" | "emitter" | "probe" | "trigger" | "gate" | "drain" | "fill" | "body" | "pipe" | "inlet" | "outlet" | "valve" | "pump" | "tank" | "attractor")[];
  /** Lets them upload meshes and images. An image may cover the whole world. @default false */
  images?: boolean;
  /** The most objects that one player may own. @default 8 */
  max_objects?: number;
  /** The largest radius of a player's dab or shape. In m. @default 0.5 */
  max_radius?: number;
  /** The highest speed that a player may give to the fluid or to an object, and that their attractor may add in a second. In m/s. @default 20 */
  max_speed?: number;
  /** The strongest dye that a player may add. @default 10 */
  max_dye?: number;
  /** The highest pressure that a player may give to a part of a pipe world. In Pa. @default 10000000 */
  max_pressure?: number;
  /** The greatest flow that a player may give to an inlet. In m³/s. @default 1000 */
  max_flow?: number;
}

/** A 2D fluid on a grid, which carries dye. */
export interface GridScene {
  kind: "grid";
  /** Width and height. x points right and y up, from 0. In m. */
  size: [number, number];
  /** Columns and rows of the flow. A cell may be up to 4 times as long as it is wide. */
  cells: [number, number];
  /** Columns and rows of the dye, at least as many as `cells`. */
  dye_cells?: [number, number];
  /** Sizes that replace those above on a hardware GPU. */
  on_gpu?: GridOnGpu;
  /** What bounds each side. */
  edges?: Edges;
  /** The physics. `set` can change it while the world runs. */
  params?: GridParams;
  /** Ticks in a second of the world's time. In Hz. @default 60 */
  tick_rate?: number;
  /** Steps of the solver in each tick. More follow a fast flow more exactly. A liquid takes as many more as it needs. @default 1 */
  substeps?: number;
  /** Seeds whatever in the world is random. @default 0 */
  seed?: number;
  /** With `pause`, it sleeps while there is no socket, event stream or command. @default "run" */
  idle?: "run" | "pause";
  /** Hints for viewers. */
  look?: Look;
  /** What players may do. */
  play?: PlayRules;
  /** The objects, by name. Their order does not matter. */
  objects?: Record<string, SceneObject>;
  /** Where an editor finds the JSON Schema. It is not kept. */
  $schema?: string;
}

/** Sizes for a hardware GPU. */
export interface LiquidOnGpu {
  /** Replaces `spacing`. In m. */
  spacing?: number;
  /** Replaces `capacity`. */
  capacity?: number;
}

/** The physics of a liquid world. */
export interface LiquidParams {
  /** The acceleration of free fall. One number pulls down, whatever its sign. In m/s². @default 9.81 */
  gravity?: number | [number, number] | [number, number, number];
  /** Of the liquid at rest. In kg/m³. @default 1000 */
  density?: number;
  /** Kinematic viscosity. Water has 1e-6, and honey 0.005. In m²/s. @default 0 */
  viscosity?: number;
  /** The share by which the liquid may be denser at its floor. Less takes more substeps. @default 0.01 */
  compression?: number;
  /** How fast dye spreads through still liquid. In m²/s. @default 0 */
  dye_diffusion?: number;
}

/** A liquid of particles in a closed tank, in 2D or 3D. */
export interface LiquidScene {
  kind: "liquid";
  /** Of the closed tank: width and height, and for a 3D world depth. x points right, y up and z to the viewer, from 0. In m. */
  size: [number, number] | [number, number, number];
  /** The distance between particles at rest. In m. */
  spacing: number;
  /** The most particles that it holds. With so many, emitters wait. */
  capacity?: number;
  /** Sizes that replace those above on a hardware GPU. */
  on_gpu?: LiquidOnGpu;
  /** The physics. `set` can change it while the world runs. */
  params?: LiquidParams;
  /** Ticks in a second of the world's time. In Hz. @default 60 */
  tick_rate?: number;
  /** Steps of the solver in each tick. More follow a fast flow more exactly. A liquid takes as many more as it needs. @default 1 */
  substeps?: number;
  /** Seeds whatever in the world is random. @default 0 */
  seed?: number;
  /** With `pause`, it sleeps while there is no socket, event stream or command. @default "run" */
  idle?: "run" | "pause";
  /** Hints for viewers. */
  look?: Look;
  /** What players may do. */
  play?: PlayRules;
  /** The objects, by name. Their order does not matter. */
  objects?: Record<string, SceneObject>;
  /** Where an editor finds the JSON Schema. It is not kept. */
  $schema?: string;
}

/** Sizes for a hardware GPU. */
export interface PipesOnGpu {
  /** Replaces `cells`. */
  cells?: [number, number];
}

/** The physics of a pipe world. */
export interface PipesParams {
  /** The fall in pressure along a metre of pipe, where the liquid moves at 1 m/s. In Pa·s/m². @default 1000 */
  resistance?: number;
  /** What a channel of `flow_map` stands for when it is at 0 or 255. In m/s. @default 1 */
  speed?: number;
  /** Dye fades as exp(-dye_decay · t). In 1/s. @default 0 */
  dye_decay?: number;
  /** How fast dye spreads through still liquid. In m²/s. @default 0 */
  dye_diffusion?: number;
}

/** A flat network of pipes, whose flow is solved or painted. */
export interface PipesScene {
  kind: "pipes";
  /** Width and height. x points right and y up, from 0. In m. */
  size: [number, number];
  /** Columns and rows. A cell may be up to 4 times as long as it is wide. */
  cells: [number, number];
  /** How thick every pipe is, which makes flows m³/s. In m. @default 1 */
  depth?: number;
  /** A PNG, stretched over the world. What is light and opaque is pipe. */
  mask?: string;
  /** A PNG whose red and green are the flow along x and y. 127 and 128 are at rest. */
  flow_map?: string;
  /** A PNG. Where it is not black or clear, the dye is held at its colour. */
  source_map?: string;
  /** Makes more green in `flow_map` point down, and not up. @default false */
  flip_green?: boolean;
  /** Makes the blue of `flow_map` scale the speed, from 0 to 1. @default false */
  blue_speed?: boolean;
  /** Sizes that replace those above on a hardware GPU. */
  on_gpu?: PipesOnGpu;
  /** The physics. `set` can change it while the world runs. */
  params?: PipesParams;
  /** Ticks in a second of the world's time. In Hz. @default 60 */
  tick_rate?: number;
  /** Steps of the solver in each tick. More follow a fast flow more exactly. A liquid takes as many more as it needs. @default 1 */
  substeps?: number;
  /** Seeds whatever in the world is random. @default 0 */
  seed?: number;
  /** With `pause`, it sleeps while there is no socket, event stream or command. @default "run" */
  idle?: "run" | "pause";
  /** Hints for viewers. */
  look?: Look;
  /** What players may do. */
  play?: PlayRules;
  /** The objects, by name. Their order does not matter. */
  objects?: Record<string, SceneObject>;
  /** Where an editor finds the JSON Schema. It is not kept. */
  $schema?: string;
}

/** Sizes for a hardware GPU. */
export interface SwarmOnGpu {
  /** Replaces `count`. */
  count?: number;
  /** Replaces `cells`. */
  cells?: [number, number];
}

/** How a swarm behaves. */
export interface SwarmParams {
  /** The speed that a boid cruises at, or that a particle is born with. In m/s. @default 1 */
  speed?: number;
  /** How long a particle lives before it is reborn. Boids live on. In s. @default 5 */
  life?: number;
  /** A particle's velocity fades as exp(-velocity_decay · t). In 1/s. @default 0 */
  velocity_decay?: number;
  /** How far a boid sees its neighbours. In m. */
  radius?: number;
  /** How strongly a boid parts from those within half the radius. @default 1 */
  separation?: number;
  /** How strongly a boid takes up its neighbours' velocity. @default 1 */
  alignment?: number;
  /** How strongly a boid makes for the middle of its neighbours. @default 1 */
  cohesion?: number;
  /** The cycles of a boid's `phase` in a second, when it moves at `speed`. In Hz. @default 2 */
  beat?: number;
  /** How far individuals differ. At 1, each has from 0.5 to 1.5 times `speed` and `life`. @default 0 */
  variation?: number;
}

/** Particles or boids in a closed box, in 2D or 3D. */
export interface SwarmScene {
  kind: "swarm";
  /** Width and height, and for a 3D world depth. x points right, y up and z to the viewer, from 0. In m. */
  size: [number, number] | [number, number, number];
  /** How many individuals there are. */
  count: number;
  /** Particles are born, fall towards attractors and are reborn. Boids flock. @default "particles" */
  behavior?: "particles" | "boids";
  /** The columns and rows of `density_map`. */
  cells?: [number, number];
  /** Sizes that replace those above on a hardware GPU. */
  on_gpu?: SwarmOnGpu;
  /** The rules. `set` can change them while the world runs. */
  params?: SwarmParams;
  /** Ticks in a second of the world's time. In Hz. @default 60 */
  tick_rate?: number;
  /** Steps of the solver in each tick. More follow a fast flow more exactly. A liquid takes as many more as it needs. @default 1 */
  substeps?: number;
  /** Seeds whatever in the world is random. @default 0 */
  seed?: number;
  /** With `pause`, it sleeps while there is no socket, event stream or command. @default "run" */
  idle?: "run" | "pause";
  /** Hints for viewers. */
  look?: Look;
  /** What players may do. */
  play?: PlayRules;
  /** The objects, by name. Their order does not matter. */
  objects?: Record<string, SceneObject>;
  /** Where an editor finds the JSON Schema. It is not kept. */
  $schema?: string;
}

/** The description of a world. */
export type Scene =
  | GridScene
  | LiquidScene
  | PipesScene
  | SwarmScene;

export type Point = [number, number] | [number, number, number];

/** A circle through the object's position. */
export interface Orbit {
  /** The point that it goes round. In m. */
  center: Point;
  /** The direction that it goes round. Only in 3D. */
  axis?: [number, number, number];
  /** The time of one lap, anticlockwise. A negative one goes clockwise. In s. */
  period: number;
}

/** A `path` with its `period`, or an `orbit`; and `spin`, with either or alone. */
export interface Motion {
  /** Its centre goes through these points and back to the first, at a steady speed. In m. */
  path?: Point[];
  /** The time of one lap of the `path`. A negative one goes the other way. In s. */
  period?: number;
  /** Its centre goes round a point, and the shape does not turn. */
  orbit?: Orbit;
  /** Turns it anticlockwise about its centre: a rate about z, or an axis times a rate. In rad/s. */
  spin?: number | [number, number, number];
}

/** A disc, or in 3D a ball. */
export interface Circle {
  /** Its centre. In m. */
  center: Point;
  /** Its radius. In m. */
  radius: number;
}

/** A rectangle, or in 3D a block. */
export interface Box {
  /** Its corner with the least coordinates, before any `rotation`. In m. */
  min: Point;
  /** The opposite corner. In m. */
  max: Point;
}

/** Straight strokes with round ends. */
export interface Line {
  /** The points that it joins, in order. In m. */
  points: Point[];
  /** Its whole width. 0 is as thin as the cells or particles allow. In m. @default 0 */
  width?: number;
}

export type Rotation = number | [number, number, number];

/** A solid that the fluid flows around. */
export interface Obstacle {
  type: "obstacle";
  /** How it moves by itself. */
  motion?: Motion;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Holds its shape at a velocity, a dye or both. In a liquid it pours. */
export interface Emitter {
  type: "emitter";
  /** The velocity that it holds its shape at, or pours at. In m/s. */
  velocity?: Velocity;
  /** The dye that it holds its shape at, or pours, as linear red, green and blue. */
  dye?: Color;
  /** Scales it: 0 is shut. The `valve` command turns it. @default 1 */
  opening?: number;
  /** How it moves by itself. */
  motion?: Motion;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

export type Measure = "ink" | "dye.r" | "dye.g" | "dye.b" | "speed" | "velocity.x" | "velocity.y" | "velocity.z" | "pressure" | "density" | "vorticity" | "level" | "count" | "bodies" | "position.x" | "position.y" | "position.z" | "force.x" | "force.y" | "force.z" | "torque.x" | "torque.y" | "torque.z" | "flow" | "time";

/** Gives one number a tick, or null with nothing to measure. It has one of a shape, `of`, `difference` and `input`, or else `measure: time`. */
export interface Probe {
  type: "probe";
  /** What it reads. `ink` is red plus green plus blue. A position, force or torque needs `of`. Only a grid has `vorticity`, and only a liquid `level`, `count` (of particles) and `bodies`. @default "ink" */
  measure?: Measure;
  /** How the shape's values become one number. @default "mean" */
  reduce?: "mean" | "min" | "max" | "integral" | "fraction";
  /** `fraction` is the share of the shape that is above this. @default 0 */
  threshold?: number;
  /** The object that it measures. In 2D, forces and torques are for each metre of depth. */
  of?: string;
  /** Two probes. It reads the first minus the second. */
  difference?: string[];
  /** An outside reading, which `set` writes. */
  input?: number;
  /** An `input` reads null once it has not been written for this long. In s. */
  stale_after?: number;
  /** Shown after its value. */
  unit?: string;
  /** How it moves by itself. */
  motion?: Motion;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Watches a probe, and sends an event on entering and on exit. */
export interface Trigger {
  type: "trigger";
  /** The probe that it watches. */
  probe: string;
  /** It is entered when the probe reads above this. */
  above?: number;
  /** It is entered when the probe reads below this. */
  below?: number;
  /** It exits when the probe passes back over this. */
  rearm?: number;
  /** How long the probe must stay past the threshold, without a break. In s. @default 0 */
  hold?: number;
  /** Fires it only the first time. @default false */
  once?: boolean;
  /** Commands for the tick after it is entered. */
  then?: Command[];
  /** One of the server's `--webhook`, which is sent its events. It needs an admin. */
  webhook?: string;
  /** What viewers call it. */
  label?: string;
}

/** A solid that slides aside as it opens. */
export interface Gate {
  type: "gate";
  /** How far it has slid, as a share of its own extent. The `valve` command turns it. */
  opening: number;
  /** The way that it slides to open. Its length does not matter. */
  direction?: [number, number] | [number, number, number];
  /** How long it takes from shut to open. 0 is at once. In s. @default 1 */
  travel?: number;
  /** How it moves by itself. */
  motion?: Motion;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Removes the dye, or the liquid, in its shape. */
export interface Drain {
  type: "drain";
  /** Scales it: 0 is shut. The `valve` command turns it. @default 1 */
  opening?: number;
  /** How it moves by itself. */
  motion?: Motion;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Dye or liquid that is laid down once, when it is created or `put`. */
export interface Fill {
  type: "fill";
  /** The dye, as linear red, green and blue. On a grid only an `image` may do without. */
  dye?: Color;
  /** What it starts at. Only in a liquid. In m/s. */
  velocity?: Velocity;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** A rigid solid that a liquid carries. It cannot be an `image`. */
export interface Body {
  type: "body";
  /** It floats if this is below the liquid's. In kg/m³. */
  density: number;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Room for liquid. Pipes that overlap are joined. */
export interface Pipe {
  type: "pipe";
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Feeds a pipe, at a `pressure` or with a `flow`. */
export interface Inlet {
  type: "inlet";
  /** The pressure that it holds. In Pa. */
  pressure?: number;
  /** In place of a pressure: the flow that it feeds in. If negative, it draws. In m³/s. */
  flow?: number;
  /** What it feeds in: how much of each of the three liquids. */
  dye?: Color;
  /** Scales it: 0 is shut. The `valve` command turns it. @default 1 */
  opening?: number;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Lets the liquid out of a pipe. */
export interface Outlet {
  type: "outlet";
  /** The pressure that it holds. In Pa. @default 0 */
  pressure?: number;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Throttles or shuts the pipe that it lies across. */
export interface Valve {
  type: "valve";
  /** Scales it: 0 is shut. The `valve` command turns it. @default 1 */
  opening?: number;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Adds pressure in the pipe that it lies across. */
export interface Pump {
  type: "pump";
  /** What it adds to the liquid that passes it along its direction. In Pa. */
  pressure: number;
  /** The way that it drives. Its length does not matter. */
  direction: [number, number] | [number, number, number];
  /** Scales it: 0 is shut. The `valve` command turns it. @default 1 */
  opening?: number;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Stores and mixes what enters it, and pushes back as it fills. */
export interface Tank {
  type: "tank";
  /** Its level when it is full. Its shape is its floor. In m. @default 1 */
  height?: number;
  /** The level that it starts at. A `set` of this fills or drains it at once. In m. @default 0 */
  level?: number;
  /** What it starts with. */
  dye?: Color;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Draws a swarm towards it, or drives it off. Particles are born in the ball around its shape. */
export interface Attractor {
  type: "attractor";
  /** The acceleration towards its centre, which softens within its shape. If negative, it repels. In m/s². @default 1 */
  strength?: number;
  /** The acceleration round it, anticlockwise about z. In m/s². @default 0 */
  swirl?: number;
  /** How far from its centre both have faded to nothing. In m. */
  reach?: number;
  /** The server removes it once its owner has had no socket on the world for 3 s. @default false */
  transient?: boolean;
  /** How it moves by itself. */
  motion?: Motion;
  /** Its shape, if a point. In m. */
  point?: Point;
  /** Its shape, if a disc or a ball. */
  circle?: Circle;
  /** The same as `circle`. */
  sphere?: Circle;
  /** Its shape, if a rectangle or a block. */
  box?: Box;
  /** Its shape, if a line. */
  line?: Line;
  /** Its shape, if a polygon: the corners in order. Only in 2D. In m. */
  polygon?: Point[];
  /** Its shape, if a PNG stretched over the world: a path or a `data:` URL. What is light and opaque is inside. Only in 2D. */
  image?: string;
  /** Its shape, if the inside of an OBJ mesh: a path or a `data:` URL. Only in 3D. */
  mesh?: string;
  /** The metres in one unit of a `mesh`. @default 1 */
  scale?: number;
  /** Swaps the inside and the outside of an `image`. @default false */
  invert?: boolean;
  /** Where the shape's centre is placed. The `move` command sets it. In m. */
  position?: Point;
  /** Turns the shape anticlockwise about its centre: an angle about z, or an axis times an angle. In rad. */
  rotation?: Rotation;
  /** What viewers call it. */
  label?: string;
}

/** Something in a world. */
export type SceneObject =
  | Obstacle
  | Emitter
  | Probe
  | Trigger
  | Gate
  | Drain
  | Fill
  | Body
  | Pipe
  | Inlet
  | Outlet
  | Valve
  | Pump
  | Tank
  | Attractor;

/** Stirs the fluid, with `velocity`, `pull` or both. */
export interface ForceCommand {
  op: "force";
  /** Added to the flow. In m/s. */
  velocity?: Velocity;
  /** Added towards `at`, or away from it if negative. In m/s. @default 0 */
  pull?: number;
  /** The centre of the dab, where it has its full value. In m. */
  at: Point;
  /** The dab falls off as exp(-d²/radius²). In m. @default 0.05 */
  radius?: number;
  /** Draws a line to here, adding one dab for each `radius` of the way. In m. */
  to?: Point;
  /** Spreads the same total over this time. 0 adds it all in one tick. In s. @default 0 */
  seconds?: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Adds dye. */
export interface DyeCommand {
  op: "dye";
  /** Added to the dye, as linear red, green and blue. */
  dye: Color;
  /** The centre of the dab, where it has its full value. In m. */
  at: Point;
  /** The dab falls off as exp(-d²/radius²). In m. @default 0.05 */
  radius?: number;
  /** Draws a line to here, adding one dab for each `radius` of the way. In m. */
  to?: Point;
  /** Spreads the same total over this time. 0 adds it all in one tick. In s. @default 0 */
  seconds?: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Fills a ball with liquid, in a liquid world. */
export interface PourCommand {
  op: "pour";
  /** The centre of the ball. In m. */
  at: Point;
  /** Its radius. In m. @default 0.05 */
  radius?: number;
  /** Of the new liquid. In m/s. */
  velocity?: Velocity;
  /** Of the new liquid, as linear red, green and blue. */
  dye?: Color;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Turns an object's `opening`. */
export interface ValveCommand {
  op: "valve";
  /** An object that has an `opening`. */
  name: string;
  /** 0 is shut and 1 is fully open. */
  opening: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

export type FluidMeasure = "ink" | "dye.r" | "dye.g" | "dye.b" | "speed" | "velocity.x" | "velocity.y" | "velocity.z" | "pressure" | "density" | "vorticity" | "level";

/** Reads a measure at points, and replies with `values`. A point outside the world or in a solid gives null. */
export interface SampleCommand {
  op: "sample";
  /** The points to read. In m. */
  at: Point[];
  /** What to read. `ink` is red plus green plus blue. Only a grid has `vorticity`, and only a liquid `level`. @default "ink" */
  measure?: FluidMeasure;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Chooses what a WebSocket is sent, in place of its last choice. */
export interface SubscribeCommand {
  op: "subscribe";
  /** The fields to send as frames. */
  fields?: string[];
  /** How frames are encoded. @default "plain" */
  codec?: "plain" | "compact";
  /** Frames a second, at most one a tick. In Hz. @default 30 */
  rate?: number;
  /** Summaries a second, at most one a tick. 0 is none. In Hz. @default 0 */
  summary?: number;
  /** First sends the events that followed the one with this `seq`. */
  after?: number;
  /** A frame of more bytes than this comes in parts. */
  max_message?: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Tells how far a WebSocket's viewer has come, so that it is sent no more than it keeps up with. */
export interface AckCommand {
  op: "ack";
  /** That of the newest frame that has been decoded and shown. */
  tick: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Shows the caller's cursor to the others. */
export interface CursorCommand {
  op: "cursor";
  /** Where it is. Null hides it. In m. */
  at?: Point | null;
  /** What a guest is called, for as long as its WebSocket lasts. A player whose token has a `sub` goes by that. */
  name?: string;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Adds an object, or replaces the one of that name. */
export interface PutCommand {
  op: "put";
  /** The object's name. */
  name: string;
  /** The object, as a scene would have it. */
  object: SceneObject;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Removes objects. */
export interface RemoveCommand {
  op: "remove";
  /** The object to remove. */
  name?: string;
  /** A player, all of whose objects are removed. */
  owner?: string;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Moves an object, turns it, or both. */
export interface MoveCommand {
  op: "move";
  /** An object that has a shape. */
  name: string;
  /** Its new `position`: where its centre goes. In m. */
  to?: Point;
  /** Its new `rotation`. In rad. */
  rotation?: Rotation;
  /** How long it glides there, pushing the fluid. 0 jumps. A body is drawn there by a spring. In s. @default 0 */
  seconds?: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Changes part of an object, or else any of the scene's sections. */
export interface SetCommand {
  op: "set";
  /** The object that `values` are for. */
  name?: string;
  /** Merged into the object, which keeps its state. Null removes a key. */
  values?: Record<string, unknown>;
  /** Merged into the scene's `params`. */
  params?: Record<string, unknown>;
  /** Merged into the scene's `look`. */
  look?: Record<string, unknown>;
  /** Merged into the scene's `play`. */
  play?: Record<string, unknown>;
  /** A pipe world's new `mask`, `flow_map` or `source_map`. Null takes one away. */
  maps?: Record<string, unknown>;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Stops the world's clock. */
export interface PauseCommand {
  op: "pause";
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Starts a paused world again. */
export interface ResumeCommand {
  op: "resume";
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Runs ticks of a paused world, and replies when they have run. */
export interface StepCommand {
  op: "step";
  /** How many ticks to run. @default 1 */
  ticks?: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Starts the world over, in a new epoch. */
export interface ResetCommand {
  op: "reset";
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Keeps the world as it is now, under a name. */
export interface SaveCommand {
  op: "save";
  /** The save's name. It replaces one of that name. */
  name: string;
  /** Deletes the save instead. @default false */
  forget?: boolean;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Goes on from a save, in a new epoch. */
export interface LoadCommand {
  op: "load";
  /** One of this world's saves. */
  name: string;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Goes on from the end of an earlier tick, in a new epoch. */
export interface RewindCommand {
  op: "rewind";
  /** A tick of this epoch, from the world's `earliest_tick` on. */
  tick: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Makes a new world that goes on from where this one is. */
export interface ForkCommand {
  op: "fork";
  /** The new world's name. */
  world: string;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Wipes the dye, and leaves the flow. */
export interface ClearCommand {
  op: "clear";
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** Closes a player's connections to the world, and keeps them out. */
export interface KickCommand {
  op: "kick";
  /** As `change` and `presence` name them. */
  player: string;
  /** How long they are kept out. 0 lets them back at once. In s. @default 60 */
  seconds?: number;
  /** Echoed in the reply. On a WebSocket, only failures are answered without it. */
  id?: number | string;
  /** Makes a retry with the same key apply once. */
  key?: string;
}

/** A request to a world. */
export type Command =
  | ForceCommand
  | DyeCommand
  | PourCommand
  | ValveCommand
  | SampleCommand
  | SubscribeCommand
  | AckCommand
  | CursorCommand
  | PutCommand
  | RemoveCommand
  | MoveCommand
  | SetCommand
  | PauseCommand
  | ResumeCommand
  | StepCommand
  | ResetCommand
  | SaveCommand
  | LoadCommand
  | RewindCommand
  | ForkCommand
  | ClearCommand
  | KickCommand;

/** What each kind of world declares. */
export const ABILITIES: Record<Scene["kind"], Record<"types" | "ops" | "measures" | "particleFields", string[]>> = {
  grid: {
    types: ["obstacle", "gate", "emitter", "drain", "fill", "probe", "trigger"],
    ops: ["force", "dye"],
    measures: ["ink", "dye.r", "dye.g", "dye.b", "speed", "velocity.x", "velocity.y", "pressure", "density", "vorticity", "force.x", "force.y", "torque.z"],
    particleFields: [],
  },
  liquid: {
    types: ["fill", "obstacle", "gate", "body", "emitter", "drain", "probe", "trigger"],
    ops: ["force", "dye", "pour"],
    measures: ["ink", "dye.r", "dye.g", "dye.b", "speed", "velocity.x", "velocity.y", "velocity.z", "pressure", "density", "level", "count", "bodies", "force.x", "force.y", "force.z", "torque.x", "torque.y", "torque.z"],
    particleFields: ["id", "position", "velocity", "density", "pressure", "neighbors", "dye", "boundary"],
  },
  pipes: {
    types: ["pipe", "inlet", "outlet", "valve", "pump", "tank", "probe", "trigger"],
    ops: ["dye"],
    measures: ["ink", "dye.r", "dye.g", "dye.b", "speed", "velocity.x", "velocity.y", "pressure", "level", "flow"],
    particleFields: [],
  },
  swarm: {
    types: ["attractor", "obstacle", "probe", "trigger"],
    ops: ["force"],
    measures: ["ink", "speed", "velocity.x", "velocity.y", "velocity.z", "count"],
    particleFields: ["id", "position", "velocity", "age", "phase", "neighbors"],
  },
};
