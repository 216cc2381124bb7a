import type { Camera } from "../views/space/camera.ts";
import type { Vec2 } from "../views/vectors.ts";
import type { Gesture } from "./pointers.ts";
import type { Surface } from "./surface.ts";

// For a drag along the window's shorter side.
const RADIANS_PER_WINDOW = 3;
const KEY_PIXELS = 30;
const KEY_ZOOM = 1.2;
// A wheel counts in pixels, lines or pages. It doubles the zoom in this many.
const WHEEL_DOUBLING = [500, 15, 1];
const MIDDLE_BUTTON = 1;

const ARROWS: Record<string, Vec2> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Moves a camera by drags, pinches, the wheel and the keyboard. */
export class Steering {
  readonly #pointers = new Map<number, Vec2>();

  constructor(
    private readonly surface: Surface,
    private readonly camera: Camera,
  ) {
    const { pad, signal, isFullPage } = surface;
    pad.classList.add("steered");
    pad.tabIndex = 0;
    pad.role = "application";
    pad.ariaLabel = "The tank. Arrow keys turn it, plus and minus zoom, and Home puts it back.";
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
    pad.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    const keyboard = isFullPage ? document.body : pad;
    keyboard.addEventListener("keydown", (event) => this.#type(event), { signal });
  }

  grasp({ pointerId, clientX, clientY, button, shiftKey }: PointerEvent): Gesture {
    this.#pointers.set(pointerId, [clientX, clientY]);
    return {
      move: (event) => {
        this.#drag(pointerId, [event.clientX, event.clientY], shiftKey || button === MIDDLE_BUTTON);
        return [];
      },
      end: () => {
        this.#pointers.delete(pointerId);
        return [];
      },
    };
  }

  #drag(pointerId: number, to: Vec2, slides: boolean): void {
    const from = this.#pointers.get(pointerId) ?? to;
    const { size } = this.#pointers.set(pointerId, to);
    this.#push([(to[0] - from[0]) / size, (to[1] - from[1]) / size], slides);

    const other = [...this.#pointers.values()].find((place) => place !== to);
    if (!other) return;
    const gap = ([left, top]: Vec2) => Math.max(Math.hypot(left - other[0], top - other[1]), 1);
    this.camera.zoom(gap(to) / gap(from));
  }

  /** The near side of the tank goes the way of the push. */
  #push([right, down]: Vec2, slides: boolean): void {
    const radians = RADIANS_PER_WINDOW / Math.min(...this.surface.size);
    if (slides) this.camera.pan([right, down]);
    else this.camera.orbit(-right * radians, down * radians);
  }

  // In a part of a page, the wheel scrolls that page until the picture has the focus.
  #roll(event: WheelEvent): void {
    if (!this.surface.isFullPage && !this.surface.pad.matches(":focus")) return;
    event.preventDefault();
    this.camera.zoom(2 ** (-event.deltaY / (WHEEL_DOUBLING[event.deltaMode] ?? 1)));
  }

  // Keys that go to a control, or to the browser, are left to it.
  #type(event: KeyboardEvent): void {
    const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (target instanceof HTMLInputElement || ctrlKey || metaKey || altKey) return;
    const arrow = ARROWS[key];
    if (arrow) this.#push([KEY_PIXELS * arrow[0], KEY_PIXELS * arrow[1]], shiftKey);
    else if (key === "+" || key === "=") this.camera.zoom(KEY_ZOOM);
    else if (key === "-") this.camera.zoom(1 / KEY_ZOOM);
    else if (key === "Home") this.camera.goHome();
    else return;
    event.preventDefault();
  }
}
