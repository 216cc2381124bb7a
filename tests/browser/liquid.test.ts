import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Color } from "../../web_client/client/index.ts";
import { Camera } from "../../web_client/views/space/camera.ts";
import type { Vec2, Vec3 } from "../../web_client/views/vectors.ts";
import { suiteServer } from "../server/support/server.ts";
import { suiteBrowser, type Tab, toPixels } from "./browser.ts";
import { isRed, linkTo } from "./pond.ts";

const READY = "canvas[data-tick]";
const WINDOW: Vec2 = [500, 250];

const isWater = ([r, g, b]: Color) => b > 100 && b > g && b > 1.8 * r;
const isAir = (color: Color) => Math.max(...color) < 80;

const FLAT = {
  kind: "liquid",
  size: [2, 1],
  spacing: 0.05,
  params: { compression: 0.03 },
  objects: { water: { type: "fill", box: { min: [0, 0], max: [2, 0.5] } } },
};

const TANK_SIZE: Vec3 = [2, 1, 1];
const TANK = {
  ...FLAT,
  size: TANK_SIZE,
  spacing: 0.1,
  objects: { water: { type: "fill", box: { min: [0, 0, 0], max: [2, 0.4, 1] } } },
};

/** A scene whose page says "Goal reached" once a probe is above a value. */
function withGoal(scene: typeof FLAT, probe: object, above: number, objects = {}): object {
  const watch = { watched: { type: "probe", ...probe } };
  const goal = { type: "trigger", label: "Goal reached", probe: "excess", above: 0, once: true };
  const mark = { type: "probe", input: above };
  const excess = { type: "probe", difference: ["watched", "mark"] };
  return { ...scene, objects: { ...scene.objects, ...objects, ...watch, mark, excess, goal } };
}

async function holdUntilGoal(tab: Tab, from: Vec2, to: Vec2): Promise<void> {
  const goal = tab.page.getByText("Goal reached");
  assert.equal(await goal.isVisible(), false);
  const release = await tab.sweep(from, to);
  await goal.waitFor();
  await release();
}

/** Where the page first shows a point of the 3D tank. */
function seenAt(point: Vec3): Vec2 {
  const camera = new Camera();
  camera.fit(TANK_SIZE, WINDOW);
  return camera.toScreen(point);
}

const toCanvas = ([left, top]: Vec2): Vec2 => [left / 250, 1 - top / 250];

/** Runs in the page. */
function hasPinkSpecks(): boolean {
  const canvas = document
    .querySelector(".sluice-stage")
    ?.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy?.drawImage(canvas, 0, 0);
  const bytes = [...(copy?.getImageData(0, 0, width, height).data ?? [])];
  const isPink = ([r = 0, g = 0, b = 0]: number[]) => r > b && b > g + 25;
  return bytes.filter((_, i) => i % 4 === 0 && isPink(bytes.slice(i, i + 3))).length > 300;
}

describe("liquids in a browser", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  async function visit(t: Parameters<typeof open>[0], scene: object, paused = false) {
    const world = await server.createWorld(scene, { paused });
    const tab = await open(t, linkTo(server, world));
    await tab.sees(READY);
    return { tab, world };
  }

  test("water in 2D has a surface, and takes the palette's dye", async (t) => {
    const { tab } = await visit(t, FLAT);
    await tab.showsAt([1.7, 0.42], isWater);
    await tab.showsAt([1.7, 0.58], isAir);
    await tab.page.getByLabel("Dye", { exact: true }).check();
    await tab.page.getByRole("radio", { name: "Rose" }).check();
    await tab.page.mouse.move(...toPixels([1.9, 0.42]));
    await tab.page.mouse.down();
    await tab.showsAt([1.9, 0.42], isRed);
    await tab.showsAt([0.3, 0.42], isWater);
  });

  test("the views inside show the pressure's scale and the solver's stats", async (t) => {
    const { tab, world } = await visit(t, FLAT, true);
    await server.command(world, "step", { ticks: 120 });
    await tab.choose("Pressure");
    await tab.sees('canvas[data-field="pressure"]');
    // Half a metre of water presses with 4900 Pa.
    const limit = Number(await tab.page.locator(".marks span").last().textContent());
    assert.ok(limit >= 4000 && limit <= 8000, `${limit}`);
    await tab.showsAt([1.025, 0.03], ([r, g, b]) => g > 150 && r > b);

    await tab.choose("Stats");
    await tab.sees('.stat:has-text("Particles") dd:text-is("400")');
    await tab.sees('.stat:has-text("sph_force")');
  });

  test("the tools stir the water, pick it up and pour more", async (t) => {
    const uses: [tool: string, probe: object, above: number, from: Vec2, to: Vec2][] = [
      ["Stir", { measure: "velocity.x", point: [1, 0.4] }, 0.1, [0.6, 0.42], [1.4, 0.42]],
      ["Lift", { measure: "level", point: [1, 0] }, 0.62, [1, 0.45], [1, 0.55]],
      ["Pour", { measure: "count", box: { min: [0, 0], max: [2, 1] } }, 430, [1, 0.7], [1, 0.7]],
    ];
    for (const [tool, probe, above, from, to] of uses) {
      const { tab } = await visit(t, withGoal(FLAT, probe, above));
      await tab.page.getByLabel(tool, { exact: true }).check();
      await holdUntilGoal(tab, toPixels(from), toPixels(to));
      await tab.page.close();
    }
  });

  test("a body is dragged in 2D", async (t) => {
    const raft = { type: "body", density: 400, box: { min: [0.3, 0.42], max: [0.7, 0.62] } };
    const scene = withGoal(FLAT, { of: "raft", measure: "position.x" }, 1.3, { raft });
    const { tab } = await visit(t, scene);
    await holdUntilGoal(tab, toPixels([0.5, 0.52]), toPixels([1.5, 0.7]));
  });

  test("a tank in 3D shows its water and a body, from wherever the camera is turned", async (t) => {
    const center: Vec3 = [1.6, 0.7, 0.5];
    const crate = { type: "body", density: 400, box: { min: [0, 0, 0], max: [0.3, 0.3, 0.3] } };
    const objects = { ...TANK.objects, crate: { ...crate, position: center } };
    const { tab } = await visit(t, { ...TANK, objects }, true);
    await tab.showsAt(toCanvas(seenAt([0.8, 0.4, 0.5])), isWater);
    await tab.showsAt(toCanvas(seenAt(center)), isRed);

    // Half a turn, by a drag beside the tank.
    await tab.drag([0.1, 0.6], [1.15, 0.6]);
    await tab.showsAt(toCanvas(seenAt([0.4, 0.7, 0.5])), isRed);
    await tab.page.keyboard.press("Home");
    await tab.showsAt(toCanvas(seenAt(center)), isRed);

    assert.equal(await tab.page.evaluate(hasPinkSpecks), false);
    await tab.choose("Wall particles");
    await tab.page.waitForFunction(hasPinkSpecks);
  });

  test("a pointer in 3D dyes the water that it is on, and lifts a body", async (t) => {
    const center: Vec3 = [1.6, 0.42, 0.5];
    const ball = { type: "body", density: 400, sphere: { center, radius: 0.2 } };
    const scene = withGoal(TANK, { of: "ball", measure: "position.y" }, 0.65, { ball });
    const { tab, world } = await visit(t, scene);
    await holdUntilGoal(tab, seenAt(center), seenAt([1.6, 0.8, 0.5]));

    const spot: Vec3 = [0.4, 0.35, 0.5];
    await tab.page.getByLabel("Dye", { exact: true }).check();
    await tab.page.getByRole("radio", { name: "Rose" }).check();
    await tab.page.mouse.move(...seenAt(spot));
    await tab.page.mouse.down();
    await tab.showsAt(toCanvas(seenAt(spot)), isRed);
    const { json } = await server.command(world, "sample", { at: [spot, [1.8, 0.1, 0.2]] });
    assert.ok(json.values[0] > 0.1 && json.values[1] < 0.01, `${json.values}`);
  });
});
