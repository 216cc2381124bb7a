import { Client, type World } from "../client/index.ts";
import { find } from "../common/find.ts";
import { type Link, storedGuest } from "../common/link.ts";
import { watchStanding } from "../common/standing.ts";
import { Stage } from "../stage/index.ts";
import { offerActions } from "./actions.ts";
import { History } from "./editing/history.ts";
import { announceName } from "./guest-name.ts";
import { Kit } from "./kit.ts";
import { drawLegend } from "./legend.ts";
import { showToast } from "./notices.ts";
import { Shortcuts } from "./shortcuts.ts";
import { StatsPanel } from "./stats.ts";
import { ViewMenu } from "./view-menu.ts";

const CONTROLS = "header > *, #kit > *, #insight > *, body:not(.stirred) #hint";

function mode(world: World): string {
  if (world.paused) return "Paused";
  return world.role === "view" ? "Watching" : "";
}

function showConnection(client: Client): void {
  watchStanding(client, ({ state }) => {
    document.body.dataset.state = state;
    if (client.guest) storedGuest.write(client.guest);
    announceName(client);
  });
  client.on("world", (world) => {
    find("#mode").textContent = mode(world);
  });
  client.on("failure", (error) => showToast(error.message, "bad"));
  client.on("presence", ({ count }) => {
    find("#count").textContent = count === 1 ? "Just you" : `${count} here`;
  });
}

/** Connects to a world, and shows it for as long as the page lives. */
export function enterRoom(link: Link, name: string): void {
  const client = new Client({ ...link, world: name, guest: storedGuest.read() });
  const stats = new StatsPanel(client.reception);
  const stage = new Stage(find("main"), client, {
    signal: new AbortController().signal,
    fullPage: true,
    keptClear: () => [...document.querySelectorAll(CONTROLS)],
  });
  const visit = { link, name, client, stage, history: new History(client) };
  const shortcuts = new Shortcuts();
  new Kit(visit, shortcuts);
  offerActions(visit, shortcuts);
  new ViewMenu(stage, ({ switches }) => stats.offer(switches.includes("stats")));

  showConnection(client);
  client.on("summary", (summary) => stats.take(summary.stats));
  stage.on("legend", drawLegend);
  stage.on("message", ({ text, tone }) => showToast(text, tone));
  stage.on("press", () => document.body.classList.add("stirred"));
  const resizes = new ResizeObserver(() => stage.spreadCaptions());
  for (const panel of ["#legend", "#stats", "#kit"]) resizes.observe(find(panel));
}
