import { type Client, type Command, type Point, type Sample, Stroke } from "../client/index.ts";
import type { Palette } from "./palette.ts";
import type { Stage } from "./stage.ts";

// All pointers share one message this often, whatever the rate of the mouse or the screen.
const POST_MS = 16;

/** Stirs the world with a mouse, a pen or any number of fingers, and shows the others where. */
export class Pointers {
  readonly #strokes = new Map<number, Stroke>();
  #waiting: Command[] = [];
  #cursor?: Point | null;
  #timer?: number;

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
    private readonly palette: Palette,
  ) {
    const { element } = stage;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", (event) => this.#release(event));
    element.addEventListener("pointerleave", (event) => this.#point(event, null));
  }

  #sample(event: PointerEvent): Sample {
    return { at: this.stage.locate(event), timeMs: event.timeStamp };
  }

  #press(event: PointerEvent): void {
    const { world } = this.client;
    const start = this.#sample(event);
    if (!world || event.button !== 0 || !this.stage.viewport.contains(start.at)) return;
    this.stage.element.setPointerCapture(event.pointerId);
    const stroke = new Stroke(world, this.palette.dip(), start);
    this.#strokes.set(event.pointerId, stroke);
    this.#queue(stroke.begin());
    this.#point(event, start.at);
    document.body.classList.add("stirred");
  }

  #move(event: PointerEvent): void {
    const at = this.stage.locate(event);
    this.#point(event, this.stage.viewport.contains(at) ? at : null);
    const stroke = this.#strokes.get(event.pointerId);
    if (!stroke) return;
    // A slow page gets one event for many samples. Browsers list them on secure pages only.
    const samples = [...(event.getCoalescedEvents?.().slice(0, -1) ?? []), event];
    this.#queue(samples.flatMap((each) => stroke.move(this.#sample(each))));
  }

  #release(event: PointerEvent): void {
    this.#queue(this.#strokes.get(event.pointerId)?.flush() ?? []);
    this.#strokes.delete(event.pointerId);
  }

  #point(event: PointerEvent, at: Point | null): void {
    if (!event.isPrimary || !this.client.world?.may("cursor")) return;
    this.#cursor = at;
    this.#queue([]);
  }

  #queue(commands: Command[]): void {
    this.#waiting.push(...commands);
    this.#timer ??= window.setTimeout(() => this.#post(), POST_MS);
  }

  #post(): void {
    if (this.#cursor !== undefined) this.#waiting.push({ op: "cursor", at: this.#cursor });
    this.client.post(...this.#waiting);
    this.#waiting = [];
    this.#cursor = undefined;
    this.#timer = undefined;
  }
}
