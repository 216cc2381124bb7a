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

const HOME = { yaw: 0.42, pitch: 0.5, zoom: 1 };
const [LOWEST_PITCH, HIGHEST_PITCH] = [0.02, 1.5];
const [LEAST_ZOOM, MOST_ZOOM] = [0.5, 5];
// In diagonals of the tank. Zooming narrows the lens, so the eye never gets into the water.
const DISTANCE = 1.7;
// How much of the window the tank spans at first.
const FILLED_SHARE = 0.86;

/** A camera that goes round a tank. Places on the screen are in CSS pixels from the top left. */
export class Camera extends Listeners<{ move: undefined }> {
  #size: Vec3 = [1, 1, 1];
  #window: Vec2 = [1, 1];
  #angles = HOME;
  /** From the point that it looks at when at home. */
  #shift: Vec3 = [0, 0, 0];
  /** The tangent of half the upright angle of view, before any zoom. */
  #homeLens = 1;

  /** Frames a tank in a window, and keeps how it has been turned. */
  fit(size: Vec3, window: Vec2): void {
    if (`${size} ${window}` === `${this.#size} ${this.#window}`) return;
    [this.#size, this.#window] = [size, window];
    const { eye, right, up, ahead } = this.#frame(HOME, [0, 0, 0]);
    const tangents = boxCorners(size).map((corner) => {
      const seen = subtract(corner, eye);
      const across = (Math.abs(dot(seen, right)) * window[1]) / window[0];
      return Math.max(across, Math.abs(dot(seen, up))) / dot(seen, ahead);
    });
    this.#homeLens = Math.max(...tangents) / FILLED_SHARE;
    this.emit("move", undefined);
  }

  /** In radians. The eye goes to the right and up. */
  orbit(yaw: number, pitch: number): void {
    const angles = this.#angles;
    this.#angles = {
      ...angles,
      yaw: angles.yaw + yaw,
      pitch: clamp(angles.pitch + pitch, LOWEST_PITCH, HIGHEST_PITCH),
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
    [this.#angles, this.#shift] = [HOME, [0, 0, 0]];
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

  #frame({ yaw, pitch } = this.#angles, shift = this.#shift) {
    const [width, height, depth] = this.#size;
    const target = add([width / 2, 0.3 * height, depth / 2], shift);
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
