import { Client, type Scene, type World } from "../client/index.ts";
import { type Link, storedGuest, tokenDye } from "../common/link.ts";
import type { GlCanvas } from "../views/gl-canvas.ts";
import { beforeNextPaint } from "../views/paint.ts";
import { Captions } from "./captions.ts";
import { Company } from "./company.ts";
import { find } from "./dom.ts";
import type { Exhibit, Venue } from "./kinds/exhibit.ts";
import { GridExhibit } from "./kinds/grid.ts";
import { exhibitLiquid } from "./kinds/liquid.ts";
import { PipesExhibit } from "./kinds/pipes.ts";
import { SwarmExhibit } from "./kinds/swarm.ts";
import { Legend } from "./legend.ts";
import { showStatus, showToast } from "./notices.ts";
import { Palette } from "./palette.ts";
import { Pointers } from "./pointers.ts";
import { Scenery } from "./scenery.ts";
import { stage } from "./stage.ts";
import { StatsPanel } from "./stats.ts";
import { ViewMenu } from "./view-menu.ts";

const EXHIBITS: Record<Scene["kind"], (venue: Venue, world: World) => Exhibit> = {
  grid: (venue) => new GridExhibit(venue),
  liquid: exhibitLiquid,
  pipes: (venue) => new PipesExhibit(venue),
  swarm: (venue, world) => new SwarmExhibit(venue, world),
};

function mode(world: World): string {
  if (world.paused) return "Paused";
  return world.role === "view" ? "Watching" : "";
}

/** Keeps the page showing a world that has said hello. Returns a function that draws it afresh. */
function furnish(client: Client, first: World, canvas: GlCanvas, palette: Palette): () => void {
  // A script may send thousands of changes a second. One drawing shows them all.
  const redraw = beforeNextPaint(draw);
  const scenery = new Scenery(client);
  const venue = { client, canvas, palette, scenery, legend: new Legend(), redraw, resubscribe };
  const exhibit = EXHIBITS[first.settings.kind](venue, first);
  const captions = new Captions();
  const company = new Company();
  const stats = new StatsPanel(client.reception);
  const { fields, switches } = exhibit.offer;
  const offer = { fields, switches: { ...switches, stats: { label: "Stats" } } };
  const menu = new ViewMenu(offer, applyChoice);
  new Pointers(client, exhibit.hand);

  // A hidden tab asks for nothing, and so costs nothing but its events.
  function resubscribe(): void {
    client.subscribe(document.hidden ? {} : exhibit.subscription);
  }

  function applyChoice(): void {
    exhibit.choose(menu.choice);
    stats.offer(menu.choice.switches.includes("stats"));
    resubscribe();
  }

  function draw(): void {
    const world = client.world ?? first;
    menu.prefer(exhibit.preferredField?.(world));
    exhibit.draw(world);
    captions.spread();
    company.draw(exhibit.layout);
    find("#mode").textContent = mode(world);
  }

  client.on("change", redraw);
  client.on("summary", (summary) => {
    scenery.takeSummary(summary);
    stats.take(summary.stats);
    captions.spread();
  });
  client.on("event", (event) => scenery.announce(event));
  client.on("presence", (presence) => company.draw(exhibit.layout, presence));
  new ResizeObserver(draw).observe(stage);
  document.addEventListener("visibilitychange", resubscribe);
  applyChoice();
  return draw;
}

/** Connects to a world, and shows it for as long as the page lives. */
export function enterRoom(link: Link, name: string, canvas: GlCanvas): void {
  const client = new Client({ ...link, world: name, guest: storedGuest.read() });
  const palette = new Palette(tokenDye(link.token));
  let room: { form: string; draw(): void } | undefined;
  // Each connection brings a new one.
  let drawn: World | undefined;

  client.on("status", (status) => {
    showStatus(status);
    if (client.guest) storedGuest.write(client.guest);
  });
  client.on("failure", (error) => showToast(error.message, "bad"));
  client.on("world", (world) => {
    const form = `${world.settings.kind} ${world.settings.size.length}`;
    room ??= { form, draw: furnish(client, world, canvas, palette) };
    if (form !== room.form) {
      // The page was set up for another kind of world, which this one has replaced.
      client.close();
      location.reload();
    } else if (world !== drawn) {
      drawn = world;
      room.draw();
    }
  });
}
