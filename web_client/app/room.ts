import { Client, type World } from "../client/index.ts";
import type { DyeView } from "../views/dye-view.ts";
import { beforeNextPaint } from "../views/paint.ts";
import { Company } from "./company.ts";
import { find } from "./dom.ts";
import { Goals } from "./goals.ts";
import { type Link, storedGuest, tokenDye } from "./link.ts";
import { showStatus, showToast } from "./notices.ts";
import { drawOutlines } from "./outlines.ts";
import { Palette } from "./palette.ts";
import { Pointers } from "./pointers.ts";
import { Stage } from "./stage.ts";
import { Valves } from "./valves.ts";

// A hidden tab asks for nothing, and so costs nothing but its events.
const subscription = () => (document.hidden ? {} : { fields: ["dye"], rate: 30, summary: 15 });

function mode(world: World): string {
  if (world.paused) return "Paused";
  return world.role === "view" ? "Watching" : "";
}

/** Connects to a world, and keeps the page showing it for as long as the page lives. */
export function enterRoom(link: Link, name: string, view: DyeView): void {
  const client = new Client({
    ...link,
    world: name,
    guest: storedGuest.read(),
    subscription: subscription(),
  });
  const stage = new Stage();
  const palette = new Palette(tokenDye(link.token));
  const valves = new Valves(client);
  const goals = new Goals();
  const company = new Company();
  new Pointers(client, stage, palette);

  function draw(): void {
    const { world } = client;
    if (!world) return;
    stage.fit(world);
    view.setLook(world.settings.look ?? {});
    drawOutlines(world, stage.viewport);
    valves.draw(world, stage.viewport);
    goals.draw(world, stage.viewport);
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
  // A script may send thousands of changes a second. One drawing shows them all.
  client.on("change", beforeNextPaint(draw));
  client.on("frame", (frame) => view.show(frame));
  client.on("summary", (summary) => goals.measure(summary));
  client.on("event", (event) => goals.announce(event));
  client.on("presence", (presence) => company.draw(stage.viewport, presence));
  client.on("failure", (error) => showToast(error.message, "bad"));
  new ResizeObserver(draw).observe(stage.element);
  document.addEventListener("visibilitychange", () => client.subscribe(subscription()));
}
