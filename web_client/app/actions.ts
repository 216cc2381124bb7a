// The header's buttons and its menu.

import type { Op, World } from "../client/index.ts";
import { download } from "../common/download.ts";
import { element } from "../common/element.ts";
import { find } from "../common/find.ts";
import { linkTo } from "../common/link.ts";
import { writeScene } from "./editing/scene-file.ts";
import { type IconName, icon, iconButton } from "./icons.ts";
import { attempt, showToast } from "./notices.ts";
import { closeDrawer, toggleDrawer } from "./panels/drawer.ts";
import { furnishParameters } from "./panels/parameters.ts";
import { furnishPeople } from "./panels/people.ts";
import { readStatus } from "./panels/status.ts";
import { furnishTime, stepOnce, togglePause } from "./panels/time.ts";
import type { Shortcuts } from "./shortcuts.ts";
import type { Visit } from "./visit.ts";

const TIME_OPS: Op[] = ["step", "reset", "clear", "rewind", "save", "load"];

function iconLink(name: IconName, label: string, href: string): HTMLElement {
  return element("a", { className: "action", href }, icon(name), element("span", {}, label));
}

function toggleControls(): void {
  closeDrawer();
  if (document.body.classList.toggle("bare"))
    showToast("H or the corner's button brings the controls back", "good");
}

function saveScene({ client, name }: Visit): void {
  const { text, disarmed } = writeScene(client.world as World);
  download(`${name}.json`, new Blob([text], { type: "application/json" }));
  if (disarmed.length === 0) return;
  const triggers = disarmed.length === 1 ? disarmed[0] : `${disarmed.length} triggers`;
  showToast(`Left out the commands of ${triggers}, which others may have written`, "good");
}

function offerAdminBar(visit: Visit, shortcuts: Shortcuts): void {
  const { client } = visit;
  const may = (op: Op) => client.world?.may(op) ?? false;
  const pause = iconButton("pause", "Pause", () => togglePause(client));
  const resume = iconButton("resume", "Resume", () => togglePause(client));
  const time = iconButton("time", "Time and saves", () =>
    toggleDrawer("Time and saves", time, (signal) => furnishTime(visit, signal)),
  );
  const parameters = iconButton("parameters", "Parameters", () =>
    toggleDrawer("Parameters", parameters, (signal) => furnishParameters(visit, signal)),
  );
  find("#admin").append(pause, resume, time, parameters);
  client.on("world", ({ paused, role }) => {
    const hadFocus = [pause, resume].some((each) => each === document.activeElement);
    pause.hidden = paused || !may("pause");
    resume.hidden = !paused || !may("resume");
    if (hadFocus) (paused ? resume : pause).focus();
    time.hidden = !TIME_OPS.some(may);
    parameters.hidden = role !== "admin" || !may("set");
    find("#admin").hidden = [pause, resume, time, parameters].every(({ hidden }) => hidden);
  });
  // A world may be replaced by one whose controls are others, also while the line is down.
  let form: string | undefined;
  client.on("world", ({ settings, tickRate }) => {
    const now = `${settings.kind} ${settings.size.length} ${tickRate}`;
    if (form && form !== now) closeDrawer();
    form = now;
  });
  shortcuts.add(
    {
      keys: "P",
      does: "Pause or resume",
      isOffered: () => may("pause"),
      acts: { p: () => togglePause(client) },
    },
    {
      keys: ".",
      does: "Step one tick",
      isOffered: () => may("step"),
      acts: { ".": () => stepOnce(client) },
    },
  );
}

function offerInvitation(visit: Visit): void {
  const open = async () =>
    (await import("../common/invitation.ts")).openInvitation(visit.link, visit.name);
  const buttons = [find("#company"), find("#more nav")].map((parent) => {
    const button = iconButton("invite", "Invite", () => attempt(open()));
    button.classList.add("invite");
    button.hidden = true;
    parent.prepend(button);
    return button;
  });
  visit.client.on("status", async ({ state }) => {
    const status = state === "open" ? await readStatus(visit).catch(() => undefined) : undefined;
    for (const button of buttons) button.hidden = !status?.may_invite;
  });
}

export function offerActions(visit: Visit, shortcuts: Shortcuts): void {
  const { link, name, client, stage } = visit;
  const screenshot = () => attempt(stage.snapshot().then((png) => download(`${name}.png`, png)));
  const lobby = new URL(new URL(linkTo(link, name)).hash, link.url).href;
  const [people, menu] = [find("#people"), find<HTMLDetailsElement>("#more")];
  find<HTMLAnchorElement>("#home").href = lobby;
  find("#views summary").prepend(icon("view"));
  find("summary", menu).append(icon("menu"));
  find("nav", menu).append(
    iconButton("screenshot", "Screenshot", screenshot),
    iconButton("download", "Download the scene", () => saveScene(visit)),
    iconButton("hide", "Hide the controls", toggleControls),
    iconButton("keys", "Keys", () => shortcuts.list()),
    iconLink("dashboard", "Dashboard", linkTo(link, name, "/dashboard")),
    iconLink("lobby", "All worlds", lobby),
  );
  find("nav", menu).addEventListener("click", () => menu.removeAttribute("open"));
  find("#unhide").append(iconButton("menu", "Show the controls", toggleControls));
  people.addEventListener("click", () =>
    toggleDrawer("People", people, (signal) => furnishPeople(visit, signal)),
  );
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawer());
  client.on("status", ({ state }) => state === "refused" && closeDrawer());
  offerAdminBar(visit, shortcuts);
  offerInvitation(visit);
  shortcuts.add(
    {
      keys: "Arrows + − Home",
      does: "Move the camera",
      isOffered: () => client.world?.settings.size.length === 3,
    },
    { keys: "I", does: "Take a screenshot", acts: { i: screenshot } },
    { keys: "H", does: "Hide or show the controls", acts: { h: toggleControls } },
    { keys: "?", does: "This list", acts: { "?": () => shortcuts.list() } },
  );
}
