// A pointer that keys move and press, so that every tool works without a mouse.

import { element } from "../common/element.ts";
import type { Stage } from "../stage/index.ts";
import { clamp, type Vec2 } from "../views/vectors.ts";
import { isForControl } from "./shortcuts.ts";

const WAYS: Record<string, Vec2> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
// A tap moves it this far. A key that is held for longer than a tap then glides.
const [TAP_PIXELS, TAP_MS] = [16, 120];
const WINDOWS_PER_SECOND = 0.7;
const GLIDE_MS = 16;
// No real pointer has it.
const POINTER_ID = -2;

export class KeyboardPointer {
  readonly #reticle = element("div", { id: "reticle", hidden: true });
  /** When each began to be held. */
  readonly #held = new Map<string, number>();
  #at: Vec2 = [innerWidth / 2, innerHeight / 2];
  #isPressed = false;
  #timer?: number;

  constructor(private readonly stage: Stage) {
    document.body.append(this.#reticle);
    document.addEventListener("keydown", (event) => this.#down(event));
    document.addEventListener("keyup", ({ code }) => this.#up(code));
    window.addEventListener("blur", () => {
      for (const code of [...this.#held.keys(), "Space"]) this.#up(code);
    });
    document.addEventListener("pointerdown", ({ isTrusted }) => {
      if (isTrusted) this.#reticle.hidden = true;
    });
  }

  // In 3D the camera has taken the arrows by now.
  #down(event: KeyboardEvent): void {
    const { code, repeat, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    const way = WAYS[code];
    if ((!way && code !== "Space") || ctrlKey || metaKey || altKey || defaultPrevented) return;
    if (isForControl(event) || !this.stage.controls.chosen) return;
    event.preventDefault();
    if (repeat) return;
    if (way) this.#hold(code, way);
    else this.#press(true);
  }

  #hold(code: string, way: Vec2): void {
    this.#held.set(code, performance.now());
    this.#shift(way, TAP_PIXELS);
    this.#timer ??= window.setInterval(() => this.#glide(), GLIDE_MS);
  }

  #up(code: string): void {
    if (code === "Space" && this.#isPressed) this.#press(false);
    this.#held.delete(code);
    if (this.#held.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #press(isPressed: boolean): void {
    this.#isPressed = isPressed;
    this.#send(isPressed ? "pointerdown" : "pointerup");
  }

  #glide(): void {
    const pixels = (WINDOWS_PER_SECOND * Math.min(innerWidth, innerHeight) * GLIDE_MS) / 1000;
    for (const [code, sinceMs] of this.#held) {
      if (performance.now() - sinceMs > TAP_MS) this.#shift(WAYS[code] as Vec2, pixels);
    }
  }

  #shift([right, down]: Vec2, pixels: number): void {
    const [left, top] = this.#at;
    this.#at = [
      clamp(left + pixels * right, 1, innerWidth - 1),
      clamp(top + pixels * down, 1, innerHeight - 1),
    ];
    this.#send("pointermove");
  }

  #send(type: string): void {
    const [clientX, clientY] = this.#at;
    this.#reticle.hidden = false;
    this.#reticle.classList.toggle("pressed", this.#isPressed);
    this.#reticle.style.translate = `${clientX}px ${clientY}px`;
    const root = this.stage.element.shadowRoot;
    const pad = root?.querySelector("#stage");
    const under = root?.elementFromPoint(clientX, clientY);
    const target = under && pad?.contains(under) ? under : pad;
    const pointer = { pointerId: POINTER_ID, pointerType: "mouse", isPrimary: true, bubbles: true };
    target?.dispatchEvent(
      new PointerEvent(type, { ...pointer, clientX, clientY, buttons: Number(this.#isPressed) }),
    );
  }
}
