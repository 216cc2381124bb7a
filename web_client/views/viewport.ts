import type { Point } from "../client/index.ts";

// A world is turned on its side when that makes it this much larger, as on an upright phone.
const GAIN_FROM_TURNING = 1.35;

/** Where a world lies in a window: as large as fits, centred, and perhaps turned clockwise. */
export class Viewport {
  readonly isTurned: boolean;
  readonly pixelsPerMetre: number;

  constructor(
    readonly size: Point,
    readonly window: Point,
  ) {
    const upright = Math.min(window[0] / size[0], window[1] / size[1]);
    const turned = Math.min(window[0] / size[1], window[1] / size[0]);
    // Wide windows are desks, where nobody can turn the screen to match.
    this.isTurned = window[1] > window[0] && turned > GAIN_FROM_TURNING * upright;
    this.pixelsPerMetre = this.isTurned ? turned : upright;
  }

  toScreen([x, y]: Point): Point {
    const along = (x - this.size[0] / 2) * this.pixelsPerMetre;
    const up = (y - this.size[1] / 2) * this.pixelsPerMetre;
    const [right, down] = this.isTurned ? [up, along] : [along, -up];
    return [this.window[0] / 2 + right, this.window[1] / 2 + down];
  }

  toWorld([left, top]: Point): Point {
    const right = (left - this.window[0] / 2) / this.pixelsPerMetre;
    const down = (top - this.window[1] / 2) / this.pixelsPerMetre;
    const [along, up] = this.isTurned ? [down, right] : [right, -down];
    return [this.size[0] / 2 + along, this.size[1] / 2 + up];
  }

  contains([x, y]: Point): boolean {
    return x >= 0 && y >= 0 && x <= this.size[0] && y <= this.size[1];
  }
}
