// The drags that give a new object its shape. Each shows a draft, and builds on release.

import type { Circle, Line, Point } from "../../client/index.ts";
import type { FlatLayout } from "../../stage/flat-layout.ts";
import type { Gesture, ToolPress } from "../../stage/index.ts";
import type { Shape } from "../../views/shapes.ts";
import { clamp, distance } from "../../views/vectors.ts";
import { grainOf, isFlat, limitOf } from "./rules.ts";

const MAX_POINTS = 256;
const FEWEST_PIECES = 80;

function sketch(press: ToolPress, shapeTo: (to: Point) => Shape, build: () => void): Gesture {
  const { world, layout, draft, at, follow } = press;
  const draw = (to: Point) => {
    const shape = shapeTo(to);
    if (isFlat(world)) (layout as FlatLayout).drawOutline(draft, shape);
    return [];
  };
  return {
    begin: () => draw(at),
    move: (event) => draw(follow(event)),
    end() {
      draft.setAttribute("d", "");
      build();
      return [];
    },
  };
}

/** A drag makes it larger than `least`. */
export function sketchCircle(
  press: ToolPress,
  least: number,
  build: (circle: Circle) => void,
): Gesture {
  const circle = { center: press.at, radius: least };
  const most = limitOf(press.world, "max_radius");
  const reach = (to: Point) => {
    circle.radius = clamp(distance(circle.center, to), least, most);
    return { circle };
  };
  return sketch(press, reach, () => build(circle));
}

/** The longest line of this width that the rules allow. Its round ends count too. */
function longestLine({ world }: ToolPress, width: number): number {
  return (2 * limitOf(world, "max_radius")) ** 2 / Math.max(width, grainOf(world)) - width;
}

/** It follows the pointer as far as the rules allow. A click leaves a dot. */
export function sketchCurve(
  press: ToolPress,
  width: number,
  build: (shape: Shape) => void,
): Gesture {
  const points = [press.at];
  const stride = Math.max(width / 2, Math.max(...press.world.settings.size) / FEWEST_PIECES);
  let left = longestLine(press, width);
  const shape = (): Shape =>
    points.length > 1
      ? { line: { points, width } }
      : { circle: { center: press.at, radius: width / 2 } };
  const extend = (to: Point) => {
    const piece = distance(points.at(-1) as Point, to);
    if (piece >= stride && piece <= left && points.length < MAX_POINTS) {
      points.push(to);
      left -= piece;
    }
    return shape();
  };
  return sketch(press, extend, () => build(shape()));
}

/** A straight line from the press. A click gives it the way `usual`. */
export function sketchArrow(
  press: ToolPress,
  { width, usual }: { width: number; usual: Point },
  build: (way: Point, line: Line) => void,
): Gesture {
  const { at } = press;
  let way = usual;
  const line = (): Line => ({
    points: [at, at.map((start, i) => start + (way[i] ?? 0)) as Point],
    width,
  });
  const aim = (to: Point) => {
    if (distance(at, to) > width) way = to.map((end, i) => end - (at[i] ?? 0)) as Point;
    const share = Math.min(1, Math.max(longestLine(press, width), width) / Math.hypot(...way));
    way = way.map((metres) => share * metres) as Point;
    return { line: line() };
  };
  return sketch(press, aim, () => build(way, line()));
}
