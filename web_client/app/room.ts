import { Client, type World } from "../client/index.ts";
import { type Link, storedGuest, tokenDye } from "../common/link.ts";
import { type Controls, Stage } from "../stage/index.ts";
import { find } from "./dom.ts";
import { drawLegend } from "./legend.ts";
import { showToast } from "./notices.ts";
import { Palette } from "./palette.ts";
import { StatsPanel } from "./stats.ts";
import { Toolbar } from "./toolbar.ts";
import { ViewMenu } from "./view-menu.ts";

const CONTROLS = "header > *, #kit > *, #insight > *, body:not(.stirred) #hint";

function mode(world?: World): string {
  if (world?.paused) return "Paused";
  return world?.role === "view" ? "Watching" : "";
}

function showConnection(client: Client): void {
  client.on("status", ({ state }) => {
    document.body.dataset.state = state;
    if (client.guest) storedGuest.write(client.guest);
  });
  client.on("failure", (error) => showToast(error.message, "bad"));
  client.on("presence", ({ count }) => {
    find("#count").textContent = count === 1 ? "Just you" : `${count} here`;
  });
}

/** Connects to a world, and shows it for as long as the page lives. */
export function enterRoom(link: Link, name: string): Stage {
  const client = new Client({ ...link, world: name, guest: storedGuest.read() });
  const palette = new Palette(tokenDye(link.token));
  const stats = new StatsPanel(client.reception);
  const stage = new Stage(find("main"), client, {
    signal: new AbortController().signal,
    fullPage: true,
    dip: () => palette.dip(),
    keptClear: () => [...document.querySelectorAll(CONTROLS)],
  });
  const toolbar = new Toolbar((tool) => {
    document.body.classList.remove("stirred");
    stage.chooseTool(tool);
  });
  new ViewMenu(stage, ({ switches }) => stats.offer(switches.includes("stats")));

  function drawControls(controls: Controls): void {
    toolbar.draw(controls);
    palette.offer(controls.chosen?.takesColour ?? false);
    find("#hint").textContent = controls.hint;
    find("#mode").textContent = mode(client.world);
  }

  showConnection(client);
  client.on("summary", (summary) => stats.take(summary.stats));
  stage.on("controls", drawControls);
  stage.on("legend", drawLegend);
  stage.on("message", ({ text, tone }) => showToast(text, tone));
  stage.on("press", () => document.body.classList.add("stirred"));
  const resizes = new ResizeObserver(() => stage.spreadCaptions());
  for (const panel of ["#legend", "#stats", "#kit"]) resizes.observe(find(panel));
  return stage;
}
