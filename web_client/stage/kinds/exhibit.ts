import type { Subscription, World } from "../../client/index.ts";
import type { Choice, Offer } from "../choice.ts";
import type { Layout } from "../layout.ts";
import type { Hand } from "../pointers.ts";
import type { Scenery } from "../scenery.ts";
import type { Host } from "../showing.ts";

/** What a stage lends to an exhibit. */
export interface Venue extends Host {
  scenery: Scenery;
  /** Asks for a call of `draw` before the next paint. */
  redraw(): void;
  /** Says that `subscription` has changed. */
  resubscribe(): void;
}

/** How one kind of world is shown and played with. `Showing` does what all kinds have in common. */
export interface Exhibit {
  readonly offer: Offer;
  readonly layout: Layout;
  readonly hand: Hand;
  /** What the latest choice needs, and no more. */
  readonly subscription: Subscription;
  /** The field of the stream that the latest choice shows the values of, if any. */
  readonly source?: string;
  /** The field that the scene asks to be shown by. */
  preferredField?(world: World): string | undefined;
  choose(choice: Choice): void;
  /** Follows a change to the scene or the surface. */
  draw(world: World): void;
}

export type ExhibitMaker = (venue: Venue) => Exhibit;
