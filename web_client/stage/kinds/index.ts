// What the pages know of each kind of world, beside what it declares in `ABILITIES`.

import type { Look, Scene, World } from "../../client/index.ts";
import type { ExhibitMaker } from "./exhibit.ts";

interface Kind {
  fetchCode(): Promise<{ load(world: World): Promise<ExhibitMaker> }>;
  /** The keys of `look` that it is drawn by. */
  looks: (keyof Look)[];
  /** The fields that its dashboard starts with. */
  panes: string[];
  /** Whether its edges may be cut off, in 2D, to fill a window. */
  mayCrop: boolean;
}

export const KINDS: Record<Scene["kind"], Kind> = {
  grid: {
    fetchCode: () => import("./grid.ts"),
    looks: ["background", "glow", "rays", "ripple", "ramp"],
    panes: ["dye", "vorticity"],
    mayCrop: true,
  },
  liquid: {
    fetchCode: () => import("./liquid.ts"),
    looks: ["background", "ramp"],
    panes: ["dye", "speed"],
    mayCrop: false,
  },
  pipes: {
    fetchCode: () => import("./pipes.ts"),
    looks: ["background", "glow", "ripple", "ramp", "ramp_by"],
    panes: ["dye", "pressure"],
    mayCrop: true,
  },
  swarm: {
    fetchCode: () => import("./swarm.ts"),
    looks: ["background", "glow", "ramp", "figure", "figure_length"],
    panes: ["swarm", "density"],
    mayCrop: true,
  },
};
