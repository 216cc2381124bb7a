import { Listeners } from "../../client/listeners.ts";
import type { Uniforms } from "../program.ts";
import {
  add,
  clamp,
  clampInto,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type Vec2,
  type Vec3,
} from "../vectors.ts";
import type { Ray } from "./picking.ts";

// An upright window is filled better by a tank that runs away from the eye.
const HOMES = { wide: { yaw: 0.42, pitch: 0.5 }, upright: { yaw: 1.2, pitch: 0.68 } };
const UNMOVED = { yaw: 0, pitch: 0, zoom: 1 };
const [LOWEST_PITCH, HIGHEST_PITCH] = [0.02, 1.5];
const [LEAST_ZOOM, MOST_ZOOM] = [0.5, 5];
// In diagonals of the tank. Zooming narrows the lens, so the eye never gets into the water.
const DISTANCE = 1.7;
// How much of the window the tank spans at first.
const [FILLED_WIDTH, FILLED_HEIGHT] = [0.92, 0.8];

/** A camera that goes round a tank. Places on the screen are in CSS pixels from the top left. */
export class Camera extends Listeners<{ move: undefined }> {
  #size: Vec3 = [1, 1, 1];
  #window: Vec2 = [1, 1];
  #home = HOMES.wide;
  /** From those of its home. */
  #angles = UNMOVED;
  /** From the tank's middle to the point that it looks at when at home. */
  #centring: Vec3 = [0, 0, 0];
  /** From the point that it looks at when at home. */
  #shift: Vec3 = [0, 0, 0];
  /** The tangent of half the upright angle of view, before any zoom. */
  #homeLens = 1;

  /** Frames a tank in a window, and keeps how it has been turned. */
  fit(size: Vec3, window: Vec2): void {
    if (`${size} ${window}` === `${this.#size} ${this.#window}`) return;
    [this.#size, this.#window] = [size, window];
    this.#home = window[1] > window[0] && size[0] > size[2] ? HOMES.upright : HOMES.wide;
    this.#centring = [0, 0, 0];
    // Perspective makes the near corners reach farther, so the tank's middle is not its picture's.
    for (let round = 0; round < 2; round++) {
      const { right, up } = this.#frame(UNMOVED, [0, 0, 0]);
      const [across, upwards] = [this.#extent(right).middle, this.#extent(up).middle];
      const aside = add(scale(right, across), scale(up, upwards));
      this.#centring = add(this.#centring, scale(aside, DISTANCE * length(size)));
    }
    const { right, up } = this.#frame(UNMOVED, [0, 0, 0]);
    this.#homeLens = Math.max(
      (this.#extent(right).half * window[1]) / window[0] / FILLED_WIDTH,
      this.#extent(up).half / FILLED_HEIGHT,
    );
    this.emit("move", undefined);
  }

  /** In radians. The eye goes to the right and up. */
  orbit(yaw: number, pitch: number): void {
    const angles = this.#angles;
    this.#angles = {
      ...angles,
      yaw: angles.yaw + yaw,
      pitch: this.#pitch(angles.pitch + pitch) - this.#home.pitch,
    };
    this.emit("move", undefined);
  }

  zoom(factor: number): void {
    const zoom = clamp(this.#angles.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    this.#angles = { ...this.#angles, zoom };
    this.emit("move", undefined);
  }

  /** Slides the tank along the screen, as long as the camera still looks at a point of it. */
  pan([left, top]: Vec2): void {
    const { right, up, target } = this.#frame();
    const metres = (2 * DISTANCE * length(this.#size) * this.#lens[1]) / this.#window[1];
    const moved = add(target, add(scale(right, -left * metres), scale(up, top * metres)));
    this.#shift = add(this.#shift, subtract(clampInto(moved, this.#size), target));
    this.emit("move", undefined);
  }

  goHome(): void {
    [this.#angles, this.#shift] = [UNMOVED, [0, 0, 0]];
    this.emit("move", undefined);
  }

  /** What shaders/tank/camera.glsl reads of it. */
  get uniforms(): Uniforms {
    const { eye, right, up, ahead } = this.#frame();
    const far = (DISTANCE + 2) * length(this.#size);
    return { eye, camera_right: right, camera_up: up, camera_ahead: ahead, lens: this.#lens, far };
  }

  /** A point behind the eye is put far off the screen, on its own side. */
  toScreen(point: Vec3): Vec2 {
    const { eye, right, up, ahead } = this.#frame();
    const seen = subtract(point, eye);
    const depth = Math.max(dot(seen, ahead), 0.01 * length(this.#size));
    const pixels = this.#window[1] / (2 * this.#lens[1] * depth);
    return [
      this.#window[0] / 2 + pixels * dot(seen, right),
      this.#window[1] / 2 - pixels * dot(seen, up),
    ];
  }

  rayThrough([left, top]: Vec2): Ray {
    const { eye, right, up, ahead } = this.#frame();
    const across = ((2 * left) / this.#window[0] - 1) * this.#lens[0];
    const upwards = (1 - (2 * top) / this.#window[1]) * this.#lens[1];
    const direction = normalize(add(ahead, add(scale(right, across), scale(up, upwards))));
    return { origin: eye, direction };
  }

  get #lens(): Vec2 {
    const upright = this.#homeLens / this.#angles.zoom;
    return [(upright * this.#window[0]) / this.#window[1], upright];
  }

  /** How the tank lies along an axis of the screen, from home, in tangents. */
  #extent(axis: Vec3): { middle: number; half: number } {
    const { eye, ahead } = this.#frame(UNMOVED, [0, 0, 0]);
    const tangents = boxCorners(this.#size)
      .map((corner) => subtract(corner, eye))
      .map((seen) => dot(seen, axis) / dot(seen, ahead));
    const [low, high] = [Math.min(...tangents), Math.max(...tangents)];
    return { middle: (low + high) / 2, half: (high - low) / 2 };
  }

  #pitch(fromHome: number): number {
    return clamp(this.#home.pitch + fromHome, LOWEST_PITCH, HIGHEST_PITCH);
  }

  #frame(angles = this.#angles, shift = this.#shift) {
    const [yaw, pitch] = [this.#home.yaw + angles.yaw, this.#pitch(angles.pitch)];
    const target = add(scale(this.#size, 0.5), add(this.#centring, shift));
    const right: Vec3 = [Math.cos(yaw), 0, -Math.sin(yaw)];
    const level = Math.cos(pitch);
    const ahead: Vec3 = [-level * Math.sin(yaw), -Math.sin(pitch), -level * Math.cos(yaw)];
    const eye = subtract(target, scale(ahead, DISTANCE * length(this.#size)));
    return { target, eye, right, up: cross(right, ahead), ahead };
  }
}

/** Of the box from the origin to `size`. */
function boxCorners([width, height, depth]: Vec3): Vec3[] {
  return [0, width].flatMap((x) =>
    [0, height].flatMap((y) => [0, depth].map((z): Vec3 => [x, y, z])),
  );
}
