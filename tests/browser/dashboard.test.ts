import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";
import { ReverseProxy } from "../client/proxy.ts";
import { POND, suiteServer } from "../server/support/server.ts";
import { suiteBrowser, type Tab } from "./browser.ts";

// The browser itself logs each request that fails.
const allowed = /^(Failed to load resource|WebSocket connection to)/;
const viewport = { width: 900, height: 700 };
const MARKUP = '=HYPERLINK("x"),<img src=x>';

const CLOCKED = {
  ...POND,
  objects: {
    clock: { type: "probe", measure: "time" },
    wind: { type: "probe", input: 0, unit: "m/s", stale_after: 1 },
    late: { type: "trigger", probe: "clock", above: 1.5 },
  },
};

const row = (panel: string, name: string) => `#${panel} [data-name="${name}"]`;
const plots = (tab: Tab, text: string) => tab.sees(`.plot[aria-label*="${text}"]`);

async function download(tab: Tab, what: string): Promise<string[]> {
  const [file] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.page.getByLabel(`Download the ${what} as CSV`).click(),
  ]);
  return (await readFile(await file.path(), "utf8")).trim().split(/\r?\n/);
}

describe("the dashboard", () => {
  const open = suiteBrowser();
  const server = suiteServer();
  // Pictures cost the most, and have tests of their own.
  const linkTo = (world: string, token = server.admin, root = server.url) =>
    `${root}/w/${world}/dashboard#fields=&token=${token}`;

  test("charts the past with its thresholds, lists past events, and follows a rewind", async (t) => {
    const world = await server.createWorld(CLOCKED);
    await server.command(world, "step", { ticks: 120 });
    const tab = await open(t, linkTo(world), { viewport });
    await plots(tab, "clock: from 0.0167 s to 2.00 s; late: above 1.5 s");
    await tab.sees(`${row("triggers", "late")}:has-text("entered")`);
    await tab.sees('#events tr:has-text("late entered"):has-text("1.52 s")');
    await tab.sees(`${row("probes", "wind")} .reading:text-is("–")`);
    await tab.sees('#vitals div:has-text("Residual")');
    await tab.sees('#passes div:first-child dd:has-text("ms")');

    await tab.page.locator(`${row("charts", "clock")} .u-over`).hover();
    await tab.sees(`${row("charts", "clock")} .moment:text-is("2.00 s at 0:02.0")`);

    await server.command(world, "rewind", { tick: 60 });
    await tab.reads("The world was rewound");
    await plots(tab, "clock: from 1.00 s to 1.00 s");
    await tab.sees(`${row("triggers", "late")}:has-text("clear")`);
  });

  test("turns valves and writes inputs by keyboard, for those who may", async (t) => {
    const inputs = { wind: CLOCKED.objects.wind, locked: CLOCKED.objects.wind };
    const objects = { ...POND.objects, ...inputs, main: { ...POND.objects.tap, label: "Main" } };
    const play = { valves: ["tap"], writable: ["wind"] };
    const world = await server.createWorld({ ...POND, objects, play });
    const tab = await open(t, linkTo(world, server.token("play")), { viewport });
    await tab.page.getByRole("switch", { name: "tap" }).press("Space");
    await tab.sees(`${row("controls", "tap")} .reading:text-is("open")`);
    await tab.page.getByRole("slider", { name: "Opening of tap" }).press("PageDown");
    await tab.sees(`${row("controls", "tap")} .reading:text-is("90%")`);
    await tab.page.getByLabel("New value of wind").fill("-2.5");
    await tab.page.keyboard.press("Enter");
    await tab.sees(`${row("controls", "wind")} .reading:text-is("-2.5 m/s")`);
    const { scene } = (await server.get(`/v1/worlds/${world}`)).json;
    assert.deepEqual([scene.objects.tap.opening, scene.objects.wind.input], [0.9, -2.5]);
    await tab.sees(`${row("controls", "main")} meter`);
    await tab.seesNo(row("controls", "locked"));

    const watcher = await open(t, linkTo(world, server.token("view")), { viewport });
    await watcher.sees(`${row("controls", "main")} meter`);
    assert.equal(await watcher.page.locator("#controls li :is(input, button)").count(), 0);
  });

  test("keeps its layout in the address, and shares it without the token", async (t) => {
    const world = await server.createWorld(CLOCKED);
    const tab = await open(t, linkTo(world), { viewport });
    const { page } = tab;
    await page.getByLabel("Remove the chart of clock").click();
    await page.getByRole("radio", { name: "10 min" }).check();
    await page.reload();
    await tab.sees(row("charts", "wind"));
    await tab.seesNo(row("charts", "clock"));
    for (const [name, path] of Object.entries({ Lobby: "", Sandbox: `w/${world}` })) {
      const href = await page.getByRole("link", { name }).getAttribute("href");
      assert.equal(href, `${server.url}/${path}#token=${server.admin}`);
    }

    await page.getByRole("button", { name: "Share layout" }).click();
    const address = page.getByLabel("Link to this layout");
    const bare = `${server.url}/w/${world}/dashboard`;
    assert.equal(await address.inputValue(), `${bare}#fields=&charts=wind&span=10min`);
    await page.getByRole("button", { name: "Let its holder watch" }).click();
    await tab.reads("Anyone with this link can watch");
    const guest = await open(t, await address.inputValue(), { viewport });
    await guest.sees('#about:has-text("view")');
    await guest.sees('#spans [value="10min"]:checked');

    await page.goto(`${bare}#fields=&charts=clock`);
    await tab.sees(row("charts", "clock"));
    assert.equal(page.url(), `${bare}#fields=&charts=clock&token=${server.admin}`);
  });

  test("offers to admit a watcher only to an admin who can make tokens", async (t) => {
    const world = await server.createWorld();
    const token = server.token("admin", { ops: ["pause"] });
    const url = `${server.url}/w/${world}/dashboard#fields=&token=${token}`;
    const tab = await open(t, url, { viewport });
    await tab.sees('#about:has-text("admin")');
    await tab.page.getByRole("button", { name: "Share layout" }).click();
    await tab.reads("This link holds the layout");
    await tab.seesNo('button:has-text("Let its holder watch")');
  });

  test("shows labels as text, and downloads them as text", async (t) => {
    const { tap, ink, goal } = POND.objects;
    const objects = {
      tap: { ...tap, opening: 1, label: MARKUP },
      ink: { ...ink, label: MARKUP, unit: "<b>" },
      constructor: { ...goal, label: MARKUP },
    };
    const world = await server.createWorld({ ...POND, objects });
    await server.command(world, "step", { ticks: 3 });
    const tab = await open(t, linkTo(world), { viewport });
    for (const panel of ["controls", "triggers", "probes", "charts", "events"])
      await tab.page.locator(`#${panel}`).getByText(MARKUP).first().waitFor();
    assert.equal(await tab.page.locator("main img").count(), 0);

    const events = await download(tab, "events");
    assert.match(events[1] ?? "", /,constructor,"'=HYPERLINK\(""x""\),<img src=x>",enter,[\d.]+,$/);
    const probes = await download(tab, "probes");
    assert.deepEqual([probes[0], probes.length], ["tick,time,ink", 4]);
  });

  test("says that the line is cut, and then fills the gap", async (t) => {
    const proxy = await ReverseProxy.start(t, server, "/plant");
    const world = await server.createWorld(CLOCKED);
    const tab = await open(t, linkTo(world, server.admin, proxy.url), { viewport, allowed });
    await tab.sees('#clock :text-is("tick 0")');
    proxy.cut();
    await tab.reads("The connection was lost");
    await server.command(world, "set", { name: "wind", values: { input: 7 } });
    await server.command(world, "step", { ticks: 240 });
    proxy.mend();
    // The input is stale by now, so only the history has it.
    await plots(tab, "wind: from 7.00 m/s to 7.00 m/s");
    await tab.reads("late entered");
    await tab.sees('#state:text-is("Paused")');
  });

  test("says why it is refused, and opens a world that appears", async (t) => {
    const stranger = await open(t, linkTo(await server.createWorld(), "bad"), { allowed });
    await stranger.reads("You need a link with a valid token");

    const tab = await open(t, linkTo("later"), { viewport, allowed });
    await tab.reads("There is no such world here");
    await server.request("PUT", "/v1/worlds/later?paused=1", { body: POND });
    await tab.sees(row("probes", "ink"));
  });

  test("finds one probe among a thousand, as they come and go", async (t) => {
    const probes = Array.from({ length: 1000 }, (_, i) => [`p${i}`, { type: "probe", input: i }]);
    const world = await server.createWorld({ ...POND, objects: Object.fromEntries(probes) });
    await server.command(world, "step", { ticks: 2 });
    const tab = await open(t, linkTo(world), { viewport });
    await tab.sees('#probes :text-is("40 of 1,000 shown.")');
    await tab.page.getByLabel("Search the probes").fill("P987");
    await tab.page.getByLabel("Chart p987").check();
    await plots(tab, "p987: from 987 to 987");

    await server.command(world, "remove", { name: "p987" });
    await tab.seesNo(row("charts", "p987"));
    await server.command(world, "put", { name: "p987", object: { type: "probe", input: 5 } });
    await server.command(world, "step");
    await plots(tab, "p987: from 5.00 to 5.00");
  });

  test("keeps only the latest events on the page", async (t) => {
    const { clock } = CLOCKED.objects;
    const alarm = (i: number) => [`t${i}`, { type: "trigger", probe: "clock", above: i / 600 }];
    const alarms = Object.fromEntries(Array.from({ length: 300 }, (_, i) => alarm(i)));
    const world = await server.createWorld({ ...POND, objects: { clock, ...alarms } });
    const tab = await open(t, linkTo(world), { viewport });
    await tab.reads("Nothing has happened yet");
    await server.command(world, "step", { ticks: 40 });
    await tab.sees('#events tbody tr:first-child:has-text("t299 entered")');
    assert.equal(await tab.page.locator("#events tbody tr").count(), 200);
  });
});
