import type {
  Cells,
  Change,
  Command,
  Fitting,
  PipesScene,
  PoseTrack,
  Summary,
  World,
} from "../../client/index.ts";
import { Listeners } from "../../client/listeners.ts";
import { Echo } from "../echo.ts";
import { FieldValues } from "../field-values.ts";
import type { Scale } from "../fields.ts";
import type { GlCanvas } from "../gl-canvas.ts";
import { beforeNextPaint } from "../paint.ts";
import { type Colouring, lookFor, scaleOf } from "./colouring.ts";
import { type Fixtures, findFixtures } from "./fixtures.ts";
import { Motes } from "./motes.ts";
import { PipePainter } from "./pipe-painter.ts";
import type { Sheet } from "./relief.ts";

const MAX_WIDTH_PIXELS = 2200;
// A longer wait between paintings counts as this.
const LONGEST_STEP_SECONDS = 0.1;
// With no summary for this long the view is off screen or cut off, and its specks stand still.
const SILENCE_MS = 1000;
// The clock starts over, since a shader's floats would lose its fractions.
const CLOCK_SECONDS = 3600;
// A pressure this far below zero, as a share of the range, is more than the codec's error.
const SUCTION = 0.08;
const KEEP_LAYOUT: Change["op"][] = ["valve", "pause", "resume", "step"];

/** `scale` says what its colours mean. */
interface Painting {
  tick: number;
  scale?: Scale;
}

/** Shows a pipe world on a canvas. It paints at the display's rate while the world runs. */
export class PipeView extends Listeners<{ paint: Painting }> {
  #painter?: PipePainter;
  #world?: World;
  #colouring: Colouring = "dye";
  #isTurned = false;
  #dye?: Cells;
  #room?: Sheet & Pick<Cells, "epoch" | "tick">;
  #reshapedTick = -1;
  readonly #velocity = new FieldValues();
  readonly #pressure = new FieldValues();
  #fittings = new Map<string, Fitting>();
  /** Kept from one picture to the next, unless something moves. */
  #fixtures?: Fixtures;
  #hasSuction = false;
  #time = 0;
  #paintedMs = 0;
  #heardMs = 0;
  readonly #motes = new Motes();
  readonly #echo = new Echo();
  readonly #schedule = beforeNextPaint((nowMs) => this.#paint(nowMs));

  constructor(
    private readonly canvas: GlCanvas,
    private readonly track: PoseTrack,
  ) {
    super();
    // Its shaders compile while the first picture is on its way.
    if (!canvas.gl.isContextLost()) this.#painter = new PipePainter(canvas.gl);
    canvas.gl.flush();
    canvas.on("resize", this.#schedule);
    canvas.on("restore", () => {
      this.#painter = undefined;
      this.#schedule();
    });
  }

  /** The fields that it needs. */
  get fields(): string[] {
    return ["dye", "velocity", "solid", ...(this.#colouring === "pressure" ? ["pressure"] : [])];
  }

  setColouring(colouring: Colouring): void {
    this.#colouring = colouring;
    this.#schedule();
  }

  setWorld(world: World, isTurned: boolean): void {
    // A new connection may have missed changes.
    if (this.#world && world !== this.#world && this.#room) this.#room.tick = -1;
    this.#world = world;
    this.#isTurned = isTurned;
    this.#refit();
  }

  takeChange({ op, tick }: Change): void {
    if (!KEEP_LAYOUT.includes(op)) this.#reshapedTick = tick;
  }

  follow({ fittings = {}, bodies, tick }: Summary): void {
    if (Object.keys(bodies).length > 0) this.#reshapedTick = tick;
    this.#heardMs = performance.now();
    this.#fittings = new Map(Object.entries(fittings));
    this.#refit();
  }

  /** Takes compact pictures. */
  show(cells: Cells): void {
    const { field } = cells;
    const tickRate = this.#world?.tickRate ?? 1;
    if (field === "dye") this.#dye = cells;
    if (field === "velocity") this.#velocity.load(cells, tickRate);
    if (field === "pressure") this.#takePressure(cells, tickRate);
    if (field === "solid") this.#takeSolid(cells);
    this.#schedule();
  }

  /** Shows the dye of the user's commands from now until a picture has it. */
  echo(commands: Command[]): void {
    this.#echo.add(commands, performance.now());
    this.#schedule();
  }

  /** Says which tick applies commands that were echoed, if any does. */
  settle(commands: Command[], tick?: number): void {
    this.#echo.settle(commands, tick);
    this.#schedule();
  }

  // A slow link gets coarser pictures. The walls stay sharp for as long as they stay in place.
  #takeSolid(cells: Cells): void {
    const { columns, rows, epoch, tick } = cells;
    const held = this.#room;
    const isCurrent = held?.epoch === epoch && held.tick > this.#reshapedTick;
    if (isCurrent && held.columns > columns) return;
    this.#room = { values: cells.values().map((solid) => 1 - solid), columns, rows, epoch, tick };
  }

  // The scale stays signed from the first suction on, so that the colours do not flip to and fro.
  #takePressure(cells: Cells, tickRate: number): void {
    this.#pressure.load(cells, tickRate);
    const { values, limit } = this.#pressure;
    this.#hasSuction ||= values.some((value) => value < -SUCTION * limit);
  }

  #refit(): void {
    this.#fixtures = undefined;
    this.#schedule();
  }

  /** Returns the seconds that have passed. */
  #advanceClock(nowMs: number, isPaused: boolean): number {
    const seconds = isPaused ? 0 : Math.min((nowMs - this.#paintedMs) / 1000, LONGEST_STEP_SECONDS);
    this.#paintedMs = nowMs;
    this.#time = (this.#time + seconds) % CLOCK_SECONDS;
    return seconds;
  }

  #paint(nowMs: number): void {
    const { canvas } = this;
    const [world, dye, room, colouring] = [this.#world, this.#dye, this.#room, this.#colouring];
    const measured = colouring === "pressure" ? this.#pressure : this.#velocity;
    if (!world || !dye || !room || !this.#velocity.cells || !measured.cells) return;
    if (canvas.gl.isContextLost()) return;
    if (!world.paused && nowMs - this.#heardMs < SILENCE_MS) this.#schedule();

    const { size, look = {}, flow_map } = world.settings as PipesScene;
    const seconds = this.#advanceClock(nowMs, world.paused);
    const isSigned = colouring === "pressure" && this.#hasSuction;
    const waters = { size, room, velocity: this.#velocity };
    const poses = this.track.at(dye.tick);
    const fixtures = this.#fixtures ?? findFixtures(world, this.#fittings, poses);
    this.#fixtures = poses.size > 0 ? undefined : fixtures;
    this.#echo.prune(dye.tick, world.paused, nowMs);
    canvas.fit(Math.min(devicePixelRatio, MAX_WIDTH_PIXELS / canvas.element.clientWidth));
    this.#painter ??= new PipePainter(canvas.gl);
    this.#painter.paint(
      {
        ...waters,
        dye,
        echoes: this.#echo.dabs,
        pressure: colouring === "pressure" ? measured : undefined,
        tanks: fixtures.tanks,
        motes: this.#motes.advance(waters, fixtures, seconds, this.#time),
        time: this.#time,
      },
      {
        look: lookFor(colouring, look),
        colouring,
        isSigned,
        hasWalls: !flow_map,
        isTurned: this.#isTurned,
      },
    );
    Object.assign(canvas.element.dataset, { field: colouring, tick: dye.tick });
    const scale = scaleOf(colouring, look, measured.limit, isSigned);
    this.emit("paint", { tick: dye.tick, scale });
  }
}
