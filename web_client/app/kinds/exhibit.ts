import type { Client, Subscription, World } from "../../client/index.ts";
import type { GlCanvas } from "../../views/gl-canvas.ts";
import type { Choice, Offer } from "../choice.ts";
import type { Layout } from "../layout.ts";
import type { Legend } from "../legend.ts";
import type { Palette } from "../palette.ts";
import type { Hand } from "../pointers.ts";
import type { Scenery } from "../scenery.ts";

/** What the room lends to an exhibit. */
export interface Venue {
  client: Client;
  canvas: GlCanvas;
  palette: Palette;
  legend: Legend;
  scenery: Scenery;
  /** Asks for a call of `draw` before the next paint. */
  redraw(): void;
  /** Says that `subscription` has changed. */
  resubscribe(): void;
}

/** How one kind of world is shown and played with. The room does what all kinds have in common. */
export interface Exhibit {
  readonly offer: Offer;
  readonly layout: Layout;
  readonly hand: Hand;
  /** What the latest choice needs, and no more. */
  readonly subscription: Subscription;
  /** The field that the scene asks to be shown by. */
  preferredField?(world: World): string | undefined;
  choose(choice: Choice): void;
  /** Follows a change to the scene or the window. */
  draw(world: World): void;
}
