import type { Vec2 } from "./vectors.ts";

// A world is turned on its side when that makes it this much larger, as on an upright phone.
const GAIN_FROM_TURNING = 1.35;
// To fill a window a world is enlarged by at most this, which is from 16:9 to 4:3.
const GAIN_FROM_CROPPING = 1.34;
// What must stay in view keeps this far from the window's edge, so that its wheel does too.
const CROP_MARGIN_PIXELS = 12;

export interface Framing {
  /** A world with gravity is never turned. */
  staysUpright?: boolean;
  /** It fills the window, which cuts some of it off. */
  covers?: boolean;
  /** The pixels to leave free above it and below, for the page's controls. */
  margins?: [above: number, below: number];
  /** Lets it overflow to fill the window, while so many metres from its middle stay in view. */
  essential?: Vec2;
}

/** The pixels in a metre that come nearest to filling `room`, whose axes are the world's. */
function croppedScale(size: Vec2, room: Vec2, essential: Vec2): number {
  const fits: Vec2 = [room[0] / size[0], room[1] / size[1]];
  const keeping = (axis: 0 | 1) =>
    Math.max((room[axis] / 2 - CROP_MARGIN_PIXELS) / essential[axis], fits[axis]);
  const filling = Math.min(Math.max(...fits), GAIN_FROM_CROPPING * Math.min(...fits));
  return Math.min(filling, keeping(0), keeping(1));
}

/** Where a world lies in a window: as large as fits, centred, and perhaps turned clockwise. */
export class Viewport {
  readonly isTurned: boolean;
  readonly pixelsPerMetre: number;
  /** Where its middle is in the window. */
  readonly center: Vec2;

  constructor(
    readonly size: Vec2,
    readonly window: Vec2,
    {
      staysUpright = false,
      covers = false,
      margins: [above, below] = [0, 0],
      essential,
    }: Framing = {},
  ) {
    const [width, height] = [window[0], window[1] - above - below];
    this.center = [width / 2, above + height / 2];
    const upright = (covers ? Math.max : Math.min)(width / size[0], height / size[1]);
    const turned = Math.min(width / size[1], height / size[0]);
    // Wide windows are desks, where nobody can turn the screen to match.
    this.isTurned = !staysUpright && height > width && turned > GAIN_FROM_TURNING * upright;
    const whole = this.isTurned ? turned : upright;
    const room: Vec2 = this.isTurned ? [height, width] : [width, height];
    this.pixelsPerMetre = essential ? croppedScale(size, room, essential) : whole;
  }

  toScreen([x, y]: Vec2): Vec2 {
    const along = (x - this.size[0] / 2) * this.pixelsPerMetre;
    const up = (y - this.size[1] / 2) * this.pixelsPerMetre;
    const [right, down] = this.isTurned ? [up, along] : [along, -up];
    return [this.center[0] + right, this.center[1] + down];
  }

  toWorld([left, top]: Vec2): Vec2 {
    const right = (left - this.center[0]) / this.pixelsPerMetre;
    const down = (top - this.center[1]) / this.pixelsPerMetre;
    const [along, up] = this.isTurned ? [down, right] : [right, -down];
    return [this.size[0] / 2 + along, this.size[1] / 2 + up];
  }

  contains([x, y]: Vec2): boolean {
    return x >= 0 && y >= 0 && x <= this.size[0] && y <= this.size[1];
  }
}
