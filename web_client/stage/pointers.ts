import type { Client, Command, Point, Stroke } from "../client/index.ts";
import { standingOf } from "../common/standing.ts";
import type { Surface } from "./surface.ts";

// All pointers share one message this often, whatever the rate of the mouse or the screen.
const POST_MS = 16;
const HOLD_MS = 50;
// A page that was stalled for longer does not make up for it.
const LONGEST_HOLD_SECONDS = 0.5;

/** What one pointer does from its press to its release. Each step returns the commands to send. */
export interface Gesture {
  begin?(): Command[];
  move(event: PointerEvent): Command[];
  /** Comes regularly, whether it moves or not, with the time since the last. */
  hold?(seconds: number): Command[];
  end?(): Command[];
}

/** What pointers mean in a kind of world. */
export interface Hand {
  /** The point of the world that a pointer is over, if any. */
  point(event: MouseEvent): Point | null;
  /** The gesture that a press begins, if it is on something to play with. */
  grasp(event: PointerEvent): Gesture | undefined;
  /** Follows a mouse or a pen that is not pressed. Null is one that has left the world. */
  hover?(event: PointerEvent, at: Point | null): void;
  /** Moves the camera. It gets any other press, and both fingers once there are two. */
  steer?(event: PointerEvent): Gesture;
  /** Shows the dye of commands that are about to be sent. */
  echo?(commands: Command[]): void;
  /** Then gets the tick that applies them, if any does. */
  settle?(commands: Command[], tick?: number): void;
}

export function strokeGesture(stroke: Stroke, locate: (event: PointerEvent) => Point): Gesture {
  return {
    begin: () => stroke.begin(),
    move: (event) => stroke.move({ at: locate(event), timeMs: event.timeStamp }),
    end: () => stroke.flush(),
  };
}

const hasDye = (commands: Command[]) => commands.some(({ op }) => op === "dye");

interface Press {
  gesture: Gesture;
  latest: PointerEvent;
  timer?: number;
}

/** Plays with a mouse, a pen or any number of fingers, and shows the others where. */
export class Pointers {
  readonly #presses = new Map<number, Press>();
  #waiting: Command[] = [];
  #cursor?: Point | null;
  #timer?: number;
  #isPassing = false;

  constructor(
    private readonly client: Client,
    private readonly surface: Surface,
    private readonly hand: Hand,
    private readonly onPress: () => void,
  ) {
    const { pad, signal } = surface;
    signal.addEventListener("abort", () => this.#leave());
    pad.addEventListener("pointerdown", (event) => this.#press(event));
    pad.addEventListener("pointermove", (event) => this.#move(event));
    pad.addEventListener("pointerup", (event) => {
      this.#release(event);
      this.#point(event, hand.point(event));
    });
    pad.addEventListener("pointercancel", (event) => this.#release(event));
    pad.addEventListener("pointerleave", (event) => this.#point(event, null));
    const passing = { signal, capture: true, passive: true };
    document.addEventListener("pointermove", (event) => this.#passOver(event), passing);
    document.addEventListener("pointerout", (event) => this.#passOut(event), passing);
  }

  #leave(): void {
    for (const { latest } of this.#presses.values()) this.#release(latest);
    clearTimeout(this.#timer);
    this.#post();
  }

  /** A stage that takes no presses plays with whatever pointer is over its world. */
  #passOver(event: PointerEvent): void {
    const { hand, surface } = this;
    if (!surface.isClickThrough || surface.isWatchOnly) return;
    const isInside = hand.point(event) !== null;
    if (!isInside) this.#release(event);
    else if (!hand.hover && !this.#presses.has(event.pointerId))
      this.#start(event, hand.grasp(event));
    if (isInside || this.#isPassing) this.#move(event);
    this.#isPassing = isInside;
  }

  /** The pointer has left the window, or the finger the screen. */
  #passOut(event: PointerEvent): void {
    if (!this.#isPassing || event.relatedTarget) return;
    this.#isPassing = false;
    this.#release(event);
    this.#point(event, null);
  }

  #press(event: PointerEvent): void {
    this.#release(event);
    const { hand } = this;
    const joined = hand.steer ? [...this.#presses.values()] : [];
    for (const { latest } of joined) {
      this.#release(latest);
      this.#start(latest, hand.steer?.(latest));
    }
    const mayGrasp = event.button === 0 && joined.length === 0 && !this.surface.isWatchOnly;
    this.#start(event, (mayGrasp && hand.grasp(event)) || hand.steer?.(event));
    this.#point(event, hand.point(event));
  }

  #start(event: PointerEvent, gesture?: Gesture): void {
    if (!gesture) return;
    // A pointer that a script plays, as for the keyboard, cannot be captured.
    if (!this.surface.isClickThrough && event.isTrusted)
      this.surface.pad.setPointerCapture(event.pointerId);
    let heldMs = performance.now();
    const hold = () => {
      const seconds = Math.min((performance.now() - heldMs) / 1000, LONGEST_HOLD_SECONDS);
      heldMs = performance.now();
      // A paused world would keep it all for its next tick.
      if (!this.client.world?.paused) this.#queue(gesture.hold?.(seconds) ?? []);
    };
    const timer = gesture.hold && window.setInterval(hold, HOLD_MS);
    this.#presses.set(event.pointerId, { gesture, latest: event, timer });
    this.#queue(gesture.begin?.() ?? []);
    this.onPress();
  }

  #move(event: PointerEvent): void {
    const press = this.#presses.get(event.pointerId);
    if (press) {
      press.latest = event;
      // A slow page gets one event for many samples. Browsers list them on secure pages only.
      const samples = [...(event.getCoalescedEvents?.().slice(0, -1) ?? []), event];
      this.#queue(samples.flatMap((each) => press.gesture.move(each)));
    }
    this.#point(event, this.hand.point(event));
  }

  #release({ pointerId }: PointerEvent): void {
    const press = this.#presses.get(pointerId);
    this.#presses.delete(pointerId);
    clearInterval(press?.timer);
    this.#queue(press?.gesture.end?.() ?? []);
  }

  #point(event: PointerEvent, at: Point | null): void {
    if (this.surface.isWatchOnly) return;
    const hovers = event.pointerType !== "touch" && !this.#presses.has(event.pointerId);
    if (hovers) this.hand.hover?.(event, at);
    if (!event.isPrimary || !this.client.world?.may("cursor")) return;
    this.#cursor = at;
    this.#queue([]);
  }

  #queue(commands: Command[]): void {
    if (hasDye(commands) && standingOf(this.client).state === "open") this.hand.echo?.(commands);
    this.#waiting.push(...commands);
    this.#timer ??= window.setTimeout(() => this.#post(), POST_MS);
  }

  #post(): void {
    const { client, hand } = this;
    const commands = this.#waiting;
    if (this.#cursor !== undefined) commands.push({ op: "cursor", at: this.#cursor });
    if (hand.settle && hasDye(commands))
      void client.deliver(...commands).then((tick) => hand.settle?.(commands, tick));
    else client.post(...commands);
    this.#waiting = [];
    this.#cursor = undefined;
    this.#timer = undefined;
  }
}
