import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { POND, suiteServer } from "../server/support/server.ts";
import { suiteBrowser, type Tab } from "./browser.ts";
import { STILL } from "./pond.ts";

const viewport = { width: 700, height: 500 };
const INKED = {
  ...STILL,
  objects: {
    ...POND.objects,
    blot: { type: "fill", box: { min: [0.6, 0.1], max: [1.4, 0.9] }, dye: [0, 0.5, 0] },
  },
};

/** The scene of each other kind, and the unit of the legend that it has by default. */
const KINDS = {
  liquid: {
    unit: "m/s",
    scene: {
      size: [1, 0.5],
      spacing: 0.05,
      objects: { water: { type: "fill", box: { min: [0, 0], max: [0.5, 0.3] } } },
    },
  },
  pipes: {
    unit: "Pa",
    scene: {
      size: [2, 1],
      cells: [40, 20],
      objects: {
        main: { type: "pipe", box: { min: [0.1, 0.4], max: [1.9, 0.6] } },
        supply: { type: "inlet", circle: { center: [0.2, 0.5], radius: 0.1 }, pressure: 100 },
        exit: { type: "outlet", circle: { center: [1.8, 0.5], radius: 0.1 } },
      },
    },
  },
  swarm: { unit: "× even", scene: { size: [2, 1], count: 100 } },
};

const GREEN_READING = '.pane .reading:text-matches("^.0, 0.(49|50)\\\\d, 0.$")';

const pane = (field: string) => `.pane[data-field="${field}"]`;
const shows = (tab: Tab, field: string, tick: number) =>
  tab.sees(`${pane(field)} canvas[data-tick="${tick}"]`);

/** Runs in the page. A headless page is never hidden, so this one is only told that it is. */
function setHidden(value: boolean): void {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

describe("the dashboard's fields", () => {
  const open = suiteBrowser();
  const server = suiteServer();
  const linkTo = (world: string, layout = "") =>
    `${server.url}/w/${world}/dashboard#${layout}&token=${server.admin}`;

  test("are added, chosen and removed, and read under the pointer", async (t) => {
    const world = await server.createWorld(INKED);
    await server.command(world, "step");
    const tab = await open(t, linkTo(world, "fields=dye"), { viewport });
    const { page } = tab;
    await shows(tab, "dye", 1);
    await page.locator(".frame").hover();
    await tab.sees(GREEN_READING);

    await page.getByRole("button", { name: "Add a field" }).click();
    await page.locator(`${pane("vorticity")} select`).selectOption("pressure");
    await shows(tab, "pressure", 1);
    await tab.sees(`${pane("pressure")} .unit:text-is("Pa")`);
    assert.match(page.url(), /#fields=dye,pressure&/);

    // A field that is already streamed must reach the second pane too, though the world is paused.
    await page.locator(`${pane("pressure")} select`).selectOption("dye");
    await page.getByLabel("Remove this field").first().click();
    await page.locator(".frame").hover();
    await tab.sees(GREEN_READING);
    assert.match(page.url(), /#fields=dye&/);
    await server.command(world, "clear");
    await server.command(world, "step");
    await shows(tab, "dye", 2);
  });

  for (const [kind, { scene, unit }] of Object.entries(KINDS)) {
    test(`show a world of ${kind} side by side`, async (t) => {
      const world = await server.createWorld({ kind, ...scene });
      await server.command(world, "step", { ticks: 4 });
      const tab = await open(t, linkTo(world), { viewport });
      for (const place of [1, 2]) await tab.sees(`.pane:nth-child(${place}) [data-tick="4"]`);
      await tab.sees(`.key .unit:text-is("${unit}")`);
      await tab.reads("This world has no probes");
    });
  }

  test("stream no frames to a hidden tab", async (t) => {
    const world = await server.createWorld(INKED);
    const tab = await open(t, "about:blank", { viewport });
    const received: Buffer[] = [];
    const opening = tab.page.waitForEvent("websocket");
    await tab.page.goto(linkTo(world, "fields=dye"));
    const socket = await opening;
    const hears = (word: string) =>
      socket.waitForEvent("framereceived", ({ payload }) => payload.includes(word));
    await shows(tab, "dye", 0);
    await tab.page.evaluate(setHidden, true);
    // The tap's change follows the new subscription on the same socket. A real click would scroll.
    const tap = tab.page.locator("#controls").getByRole("switch");
    await Promise.all([hears("valve"), tap.dispatchEvent("click")]);

    socket.on("framereceived", ({ payload }) => received.push(Buffer.from(payload)));
    await Promise.all([hears("enter"), server.command(world, "step", { ticks: 5 })]);
    await Promise.all([hears("summary"), server.command(world, "step")]);
    assert.equal(received.filter((message) => message.includes("codec")).length, 0);

    await tab.page.evaluate(setHidden, false);
    await shows(tab, "dye", 6);
    await tab.sees('#events tr:has-text("goal entered")');
  });

  test("say that they need WebGL, while all else works", async (t) => {
    const prepare = () => {
      const original = HTMLCanvasElement.prototype.getContext;
      HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, type, options) {
        return type === "2d" ? original.call(this, type, options) : null;
      } as typeof original;
    };
    const world = await server.createWorld(POND, { paused: false });
    const tab = await open(t, linkTo(world), { viewport, prepare });
    await tab.reads("It needs WebGL 2");
    await tab.page.locator("#controls").getByRole("switch").click();
    await tab.sees('#triggers .entered[data-name="goal"]');
    await tab.sees('.plot[aria-label*="to 1.00"]');
    await tab.sees('#state:text-is("Live")');
  });
});
