import { Client, type Subscription, type World } from "../client/index.ts";
import type { FieldView } from "../views/field-view.ts";
import { fieldsNeeded, type Layers } from "../views/fields.ts";
import { beforeNextPaint } from "../views/paint.ts";
import { Company } from "./company.ts";
import { find } from "./dom.ts";
import { Legend } from "./legend.ts";
import { type Link, storedGuest, tokenDye } from "./link.ts";
import { showStatus, showToast } from "./notices.ts";
import { Palette } from "./palette.ts";
import { Pointers } from "./pointers.ts";
import { Scenery } from "./scenery.ts";
import { Stage } from "./stage.ts";
import { StatsPanel } from "./stats.ts";
import { ViewMenu } from "./view-menu.ts";

/**
 * A hidden tab asks for nothing, and so costs nothing but its events. Summaries carry the poses, so
 * where something moves they come often enough for each frame to have its own.
 */
function subscription(layers: Layers, hasMotion: boolean): Subscription {
  if (document.hidden) return {};
  return { fields: fieldsNeeded(layers), rate: 30, summary: hasMotion ? 60 : 10 };
}

function mode(world: World): string {
  if (world.paused) return "Paused";
  return world.role === "view" ? "Watching" : "";
}

/** Connects to a world, and keeps the page showing it for as long as the page lives. */
export function enterRoom(link: Link, name: string, view: FieldView): void {
  const client = new Client({ ...link, world: name, guest: storedGuest.read() });
  // A script may send thousands of changes a second. One drawing shows them all.
  const drawSoon = beforeNextPaint(draw);
  const stage = new Stage();
  const palette = new Palette(tokenDye(link.token));
  const scenery = new Scenery(client, drawSoon);
  const company = new Company();
  const legend = new Legend();
  const stats = new StatsPanel();
  const menu = new ViewMenu(applyChoice);
  new Pointers(client, stage, palette);
  let hasMotion = false;

  function subscribe(): void {
    client.subscribe(subscription(menu.choice, hasMotion));
  }

  function applyChoice(): void {
    view.setLayers(menu.choice);
    stats.offer(menu.choice.stats);
    subscribe();
  }

  function noteMotion(): void {
    if (hasMotion) return;
    hasMotion = true;
    subscribe();
  }

  function draw(): void {
    const { world } = client;
    if (!world) return;
    stage.fit(world);
    view.setWorld(world.settings);
    scenery.draw(world, stage.viewport);
    company.draw(stage.viewport);
    palette.offer(world.may("dye"));
    document.body.classList.toggle("may-stir", world.may("force") || world.may("dye"));
    find("#mode").textContent = mode(world);
  }

  client.on("status", (status) => {
    showStatus(status);
    if (client.guest) storedGuest.write(client.guest);
    draw();
  });
  client.on("change", (change) => {
    if (change.seconds) noteMotion();
    scenery.takeChange(change);
    drawSoon();
  });
  client.on("summary", (summary) => {
    if (Object.keys(summary.bodies).length > 0) noteMotion();
    scenery.takeSummary(summary);
    stats.take(summary.stats);
  });
  client.on("frame", (frame) => view.show(frame));
  client.on("event", (event) => scenery.announce(event));
  client.on("presence", (presence) => company.draw(stage.viewport, presence));
  client.on("failure", (error) => showToast(error.message, "bad"));
  view.on("paint", (painting) => {
    scenery.showTick(painting.tick);
    legend.draw(painting);
  });
  new ResizeObserver(draw).observe(stage.element);
  document.addEventListener("visibilitychange", subscribe);
  applyChoice();
}
