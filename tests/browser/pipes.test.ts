import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Color, Point } from "../../web_client/client/index.ts";
import { suiteServer } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { suiteBrowser, type Tab } from "./browser.ts";

// The plant is 16 m by 9 m, and fills this window.
const viewport = { width: 640, height: 360 };
const toPixels = ([x, y]: Point): [number, number] => [40 * x, 360 - 40 * y];
const showsAt = (tab: Tab, [x, y]: Point, fits: (color: Color) => boolean) =>
  tab.showsAt([x / 8, y / 9], fits);

const isRed = ([r, g, b]: Color) => r > 170 && r > 1.3 * Math.max(g, b);
const isPurple = ([r, g, b]: Color) => Math.min(r, b) > 1.3 * g && b > 100;
const isDark = (color: Color) => Math.max(...color) < 80;
const isGreen = ([r, g, b]: Color) => g > 120 && g > 1.3 * Math.max(r, b);
const GREENS = [
  [0, 1, 0],
  [0, 3, 0],
];

/** Runs in the page, once that has turned the world. */
function areApart(selector: string): boolean {
  const stage = document.querySelector(".sluice-stage")?.shadowRoot as ShadowRoot;
  const boxes = [document, stage]
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .map((each) => each.getBoundingClientRect());
  const meet = (a: DOMRect, b: DOMRect) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isTurned = stage.querySelector("#picture.turned") !== null;
  return isTurned && boxes.every((a) => boxes.every((b) => a === b || !meet(a, b)));
}

describe("the plant's page", () => {
  const server = suiteServer();
  const open = suiteBrowser();

  async function purpleFlowAfter(ticks: number): Promise<number> {
    await server.command("plant", "step", { ticks });
    return (await server.get("/v1/worlds/plant")).json.probes.purple_flow;
  }

  test("draws the liquids and the levels, turns a valve, lays pipe, takes a ramp and fits a phone", async (t) => {
    await server.command("plant", "pause");
    await server.command("plant", "reset");
    const whole = await purpleFlowAfter(60);
    const tab = await open(t, `${server.url}/w/plant`, { viewport, reducedMotion: "reduce" });
    const { mouse } = tab.page;
    await showsAt(tab, [1.7, 7.35], isRed);
    await showsAt(tab, [8.2, 5.2], isPurple);
    await showsAt(tab, [8.2, 7.4], isDark);

    await mouse.click(...toPixels([13, 7.2]));
    await tab.sees('.valve[data-name="purple"]:has-text("closed")');
    assert.equal(await purpleFlowAfter(1), 0);
    await tab.sees('#fittings [data-name="purple_out"]:has-text("cut off")');

    await mouse.down();
    await mouse.move(...toPixels([13.6, 7.2]));
    await mouse.up();
    await tab.sees('.valve[data-name="purple"]:has-text("20% open")');
    const throttled = await purpleFlowAfter(1);
    assert.ok(throttled > 0 && throttled < 0.9 * whole, `${throttled} of ${whole}`);

    await showsAt(tab, [13.6, 5.94], isDark);
    await tab.page.getByLabel("Lay pipe").click();
    await mouse.move(...toPixels([12.2, 7.1]));
    await mouse.down();
    await mouse.move(...toPixels([15, 5]));
    await tab.sees("#draft");
    const watcher = await Socket.open(server, "plant");
    t.after(() => watcher.ws.close());
    await mouse.up();
    await watcher.next(({ type, op }) => type === "change" && op === "put");
    await server.command("plant", "step", { ticks: 420 });
    await showsAt(tab, [13.6, 5.94], isPurple);

    await tab.page.getByLabel("Eraser").click();
    await tab.sees("#removable path");
    await mouse.click(...toPixels([14.2, 5.4]));
    await watcher.next(({ type, op }) => type === "change" && op === "remove");
    await server.command("plant", "step", { ticks: 1 });
    await showsAt(tab, [13.6, 5.94], isDark);

    await server.command("plant", "set", { look: { ramp: GREENS, ramp_by: "pressure" } });
    await tab.sees('#legend:has-text("Pressure Pa")');
    await showsAt(tab, [1.7, 7.35], isGreen);
    await tab.page.setViewportSize({ width: 390, height: 844 });
    await tab.page.waitForFunction(areApart, "#legend, #kit > *, .valve, .valve .caption, .probe");
    await tab.choose("Dye");
    await showsAt(tab, [1.7, 7.35], isRed);
    await tab.seesNo("#legend");
  });

  test("an inlet behind a shut valve is idle, unless it was set to give a flow", async (t) => {
    await server.command("plant", "pause");
    await server.command("plant", "reset");
    await server.command("plant", "set", { name: "amber_supply", values: { label: "Supply" } });
    await server.command("plant", "valve", { name: "dose", opening: 0 });
    await server.command("plant", "step", { ticks: 1 });
    const tab = await open(t, `${server.url}/w/plant`, { viewport, reducedMotion: "reduce" });
    await tab.sees('#fittings [data-name="amber_supply"]:has-text("idle")');
    await tab.seesNo(".fitting.blocked");

    const values = { pressure: null, flow: 0.1 };
    await server.command("plant", "set", { name: "amber_supply", values });
    await server.command("plant", "step", { ticks: 1 });
    await tab.sees('.fitting.blocked[data-name="amber_supply"]');
  });
});
