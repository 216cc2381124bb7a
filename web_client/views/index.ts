// The views that any page can use, served as /views.js.

import type { Client } from "../client/index.ts";
import { GlCanvas } from "./gl-canvas.ts";
import { SwarmView } from "./swarm/swarm-view.ts";

export type { Figure } from "./figures/figure.ts";
export { loadFigure } from "./figures/load.ts";
export type { SwarmLayer, SwarmView } from "./swarm/swarm-view.ts";

/** Shows a connected client's swarm on a canvas, and subscribes the client to what that needs. */
export function showSwarm(element: HTMLCanvasElement, client: Client): SwarmView {
  const canvas = GlCanvas.create(element);
  if (!canvas) throw new Error("this browser has no WebGL 2");
  const view = new SwarmView(canvas, client);
  client.subscribe(view.subscription, view);
  view.on("subscription", (subscription) => client.subscribe(subscription, view));
  return view;
}
