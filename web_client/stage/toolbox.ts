import type { Op, Paint, Point, World } from "../client/index.ts";
import type { Shape } from "../views/shapes.ts";
import type { Layout } from "./layout.ts";
import type { Gesture } from "./pointers.ts";

export interface Tool {
  label: string;
  hint: string;
  /** It is offered only to those who may send this. */
  op: Op;
  takesColour?: boolean;
  takesBrush?: boolean;
}

/** A press on the world, for a tool to act on. */
export interface ToolPress {
  world: World;
  event: PointerEvent;
  at: Point;
  paint: Paint;
  /** The size of the brush, as a multiple of the tool's own. */
  brush: number;
  layout: Layout;
  /** A path of the drawing, for `FlatLayout.drawOutline` to sketch in. Empty its `d` at the end. */
  draft: SVGPathElement;
  /** Where the pointer has got to, or else where it last was in the world. */
  follow(event: PointerEvent): Point;
}

/** Gives the name of the marked object at a place in the window. */
export type Picker = (place: { clientX: number; clientY: number }) => string | undefined;

interface PlacingTool {
  marks?: undefined;
  use(press: ToolPress): Gesture | undefined;
}

interface PickingTool {
  /** The objects to mark while it is chosen. */
  marks(world: World): Map<string, Shape>;
  sweep(pick: Picker, press: PointerEvent): Gesture | undefined;
}

/** A tool that a page adds to those of the kind of world. */
export type AddedTool = Tool & { fits?(world: World): boolean } & (PlacingTool | PickingTool);

/** What a page needs in order to draw the controls of a stage. */
export interface Controls {
  tools: Tool[];
  chosen?: Tool;
  /** Says what a drag does. */
  hint: string;
}

/** The choice among the tools that the world allows. */
export class Toolbox implements Controls {
  readonly added = new Set<AddedTool>();
  tools: Tool[] = [];
  chosen?: Tool;
  hint = "";
  isLocked = false;

  get chosenAdded(): AddedTool | undefined {
    return [...this.added].find((tool) => tool === this.chosen);
  }

  /** Offers a kind's own tools before the added ones. Returns the chosen one, if it is the kind's. */
  offer<Own extends Tool>(world: World, own: Own[]): Own | undefined {
    const added = [...this.added].filter((tool) => tool.fits?.(world) ?? true);
    this.tools = this.isLocked ? [] : [...own, ...added].filter(({ op }) => world.may(op));
    if (!this.chosen || !this.tools.includes(this.chosen)) this.chosen = this.tools[0];
    this.hint = this.chosen?.hint ?? "";
    return own.find((tool) => tool === this.chosen);
  }

  addHint(hint?: string): void {
    this.hint = [this.hint, hint].filter(Boolean).join(" · ");
  }
}
