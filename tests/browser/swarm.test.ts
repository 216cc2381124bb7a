import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import WebSocket from "ws";
import { type Color, connect, type Point } from "../../web_client/client/index.ts";
import { Camera } from "../../web_client/views/space/camera.ts";
import type { Vec2, Vec3 } from "../../web_client/views/vectors.ts";
import { createDart, toGlb } from "../client/models.ts";
import { type Json, suiteServer } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { suiteBrowser, type Tab, toPixels } from "./browser.ts";
import { isBlue, isBright, isDark, isGreen, isRed, linkTo } from "./pond.ts";

const READY = "canvas[data-tick]";
const SWARM = { kind: "swarm", size: [2, 1], cells: [64, 32], count: 2000 };
const RED_TO_BLUE = [
  [1, 0, 0],
  [1, 0, 0],
  [0, 0, 1],
  [0, 0, 1],
];
const BLACK = [0, 0, 0];

/** A boid that all but keeps its place, and takes a second over its cycle. */
const LONE = {
  ...SWARM,
  behavior: "boids",
  count: 1,
  seed: 3,
  params: { speed: 0.01, radius: 0.01, beat: 1 },
  look: { figure: "bird", figure_length: 0.3, background: BLACK, glow: 0 },
};

/** A trigger whose banner says "Goal reached" once so many are in a shape. */
function goalOf(shape: object, count: number) {
  return {
    inside: { type: "probe", measure: "count", ...shape },
    mark: { type: "probe", input: count },
    excess: { type: "probe", difference: ["inside", "mark"] },
    goal: { type: "trigger", label: "Goal reached", probe: "excess", above: 0, once: true },
  };
}

/** Runs in a page of no content. */
async function embed({ url, token, world, model }: Json): Promise<void> {
  const { connect } = await import(`${url}/sluice.js`);
  const { loadFigure, showSwarm } = await import(`${url}/views.js`);
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { width: "500px", height: "250px" });
  const view = showSwarm(canvas, await connect({ url, token, world }));
  view.setFigure(await loadFigure(new Blob([new Uint8Array(model)])));
}

/** Runs in the page. */
function dropFile(stage: Element, bytes: number[]): void {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "model.glb"));
  stage.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}

/** Runs in the page. */
function paintRedAndGreen(): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 1 });
  const pixels = Uint8ClampedArray.of(255, 0, 0, 255, 0, 255, 0, 255);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, 2), 0, 0);
  return canvas.toDataURL();
}

describe("swarms in a browser", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  async function visit(t: TestContext, scene: object, paused = false) {
    const world = await server.createWorld(scene, { paused });
    const tab = await open(t, linkTo(server, world));
    await tab.sees(READY);
    const watcher = await Socket.open(server, world);
    t.after(() => watcher.ws.close());
    const hears = (op: string) => watcher.next((said) => said.type === "change" && said.op === op);
    return { tab, world, hears };
  }

  /** Steps a lone boid to a phase. Returns where points of it are, given ahead and aside in metres. */
  async function poseLone(t: TestContext, world: string, phase: number) {
    const client = await connect({ url: server.url, token: server.admin, WebSocket, world });
    t.after(() => client.close());
    client.subscribe({ fields: ["position", "velocity", "phase"] });
    const now = await client.next("particles");
    const ticks = 120 + Math.round(60 * (phase - (now.values.phase?.[0] ?? 0)));
    const coming = client.next("particles", ({ tick }) => tick === now.tick + ticks);
    await client.send({ op: "step", ticks });
    const { positions, values } = await coming;
    const [x = 0, y = 0] = positions;
    const angle = Math.atan2(values.velocity?.[1] ?? 0, values.velocity?.[0] ?? 0);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return (ahead: number, aside: number): Point => [
      x + ahead * cos - aside * sin,
      y + ahead * sin + aside * cos,
    ];
  }

  async function showsDart(t: TestContext, tab: Tab, world: string): Promise<void> {
    const wide = await poseLone(t, world, 0);
    await tab.showsAt(wide(0.1, 0.08), isRed);
    await tab.showsAt(wide(-0.1, -0.08), isGreen);
    const narrow = await poseLone(t, world, 0.5);
    await tab.showsAt(narrow(0.1, 0.08), isDark);
    await tab.showsAt(narrow(0.1, 0), isRed);
  }

  test("particles take the ramp's colours as they age, as a map and as points", async (t) => {
    const { tab, world } = await visit(
      t,
      {
        ...SWARM,
        count: 6000,
        params: { speed: 0.25, life: 1.6 },
        look: { ramp: RED_TO_BLUE, background: BLACK, glow: 0 },
        objects: { sun: { type: "attractor", point: [1, 0.5], strength: 1e-3 } },
      },
      true,
    );
    await server.command(world, "step", { ticks: 100 });
    await tab.sees('canvas[data-tick="100"]');
    await tab.choose("Density");
    await tab.sees('canvas[data-field="density"]');
    await tab.showsAt([1.09, 0.5], isRed);
    await tab.showsAt([1.32, 0.5], isBlue);
    await tab.showsAt([1.7, 0.5], isDark);

    await tab.choose("Individuals");
    await tab.sees('canvas[data-field="individuals"]');
    await tab.showsAt([1.07, 0.5], isRed);
    await tab.showsAt([1.7, 0.5], isDark);
    const ramp = RED_TO_BLUE.map((color) => color.map((channel) => 8 * channel));
    await server.command(world, "set", { look: { ramp, glow: 2 } });
    await tab.showsAt([1.5, 0.5], (color) => !isDark(color));
  });

  test("the pointer is an attractor, stronger while pressed, until it leaves", async (t) => {
    const objects = goalOf({ circle: { center: [1.5, 0.6], radius: 0.2 } }, 1500);
    const params = { speed: 0.1, life: 0.5 };
    const { tab, hears } = await visit(t, { ...SWARM, params, objects });
    const { mouse } = tab.page;
    await mouse.move(...toPixels([0.5, 0.6]));
    const hovering = (await hears("put")).object;
    await mouse.move(...toPixels([1.5, 0.6]));
    await tab.reads("Goal reached");
    await tab.showsAt([1.5, 0.6], isBright);
    await mouse.down();
    assert.ok((await hears("put")).object.strength > hovering.strength);
    await mouse.up();
    await tab.page.getByLabel("Repel").hover();
    await hears("remove");
  });

  test("a finger is an attractor for as long as it is down, in a world turned for a phone", async (t) => {
    const world = await server.createWorld(SWARM, { paused: false });
    const phone = { viewport: { width: 250, height: 500 }, hasTouch: true };
    const tab = await open(t, linkTo(server, world), phone);
    await tab.sees(`#picture.turned ${READY}`);
    const watcher = await Socket.open(server, world);
    t.after(() => watcher.ws.close());
    const screen = await tab.page.context().newCDPSession(tab.page);
    const touchPoints = [{ x: 125, y: 125 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    const { object } = await watcher.next(({ op }) => op === "put");
    assert.deepEqual(object.circle.center, [0.5, 0.5]);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await watcher.next(({ op }) => op === "remove");
  });

  test("a drag blows particles along", async (t) => {
    const objects = goalOf({ box: { min: [1.9, 0], max: [2, 1] } }, 170);
    const params = { speed: 0, life: 1000 };
    const { tab } = await visit(t, { ...SWARM, params, objects, play: { ops: ["force"] } });
    await tab.reads("Drag to blow");
    const goal = tab.page.getByText("Goal reached");
    assert.equal(await goal.isVisible(), false);
    for (const y of [0.3, 0.5, 0.7]) await tab.push([0.6, y], [1.9, y]);
    await goal.waitFor();
  });

  test("a player steers the school's shark, and reads the net's catch", async (t) => {
    const tab = await open(t, `${server.url}/w/school`, { viewport: { width: 480, height: 270 } });
    await tab.sees(READY);
    await tab.page.getByText(/^\d+ fish$/).waitFor();
    await tab.sees('#obstacles [data-name="net"]');
    const watcher = await Socket.open(server, "school");
    t.after(() => watcher.ws.close());
    await tab.page.mouse.click(240, 120);
    const { name, object, seconds } = await watcher.next(({ op }) => op === "move");
    assert.deepEqual([name, object.position], ["shark", [8, 5]]);
    assert.ok(seconds > 1 && seconds < 3, `it swims there in ${seconds} s`);
  });

  test("in 3D the pointer is inside the world, and the camera goes round an obstacle", async (t) => {
    const [size, center]: [Vec3, Vec3] = [
      [2, 1, 1],
      [0.2, 0.5, 0.5],
    ];
    const objects = { ball: { type: "obstacle", sphere: { center, radius: 0.15 } } };
    const look = { background: BLACK, ramp: [BLACK, BLACK] };
    const { tab, hears } = await visit(t, { ...SWARM, size, objects, look });
    const camera = new Camera();
    camera.fit(size, [500, 250]);
    const toCanvas = ([left, top]: Vec2): Vec2 => [left / 250, 1 - top / 250];
    const isStone = (color: Color) => Math.min(...color) > 40;
    const first = toCanvas(camera.toScreen(center));
    await tab.showsAt(first, isStone);

    const { mouse } = tab.page;
    await mouse.move(...camera.toScreen([1, 0.5, 0.5]));
    const at: Vec3 = (await hears("put")).object.circle.center;
    assert.ok(Math.hypot(at[0] - 1, at[1] - 0.5, at[2] - 0.5) < 0.02, `${at}`);

    await mouse.move(10, 125);
    await mouse.down();
    await mouse.move(260, 125, { steps: 2 });
    camera.orbit(-3, 0);
    await tab.showsAt(toCanvas(camera.toScreen(center)), isStone);
    await tab.showsAt(first, isDark);
  });

  test("a boid is a bird, until a textured model is dropped on the page", async (t) => {
    const { tab, world } = await visit(t, LONE, true);
    const bird = await poseLone(t, world, 0);
    await tab.showsAt(bird(0.02, 0.04), (color) => Math.min(...color) > 100);
    await tab.showsAt(bird(-0.1, 0.1), isDark);

    const stage = tab.page.locator("#stage");
    await stage.evaluate(dropFile, [1, 2, 3, 4, 5, 6]);
    await tab.reads("model.glb: cannot use this model");
    const image = await tab.page.evaluate(paintRedAndGreen);
    await stage.evaluate(dropFile, [...toGlb(createDart("morph", image))]);
    await showsDart(t, tab, world);
  });

  test("another page shows a swarm with its own model, turned and posed", async (t) => {
    const world = await server.createWorld(LONE);
    const tab = await open(t, `${server.url}/healthz`, { allowed: /404/ });
    const model = [...toGlb(createDart("skin"))];
    await tab.page.evaluate(embed, { url: server.url, token: server.token("view"), world, model });
    await showsDart(t, tab, world);
  });

  test("the model reader is fetched only for a model", async (t) => {
    const { tab } = await visit(t, LONE, true);
    const fetched = await tab.page.evaluate(() => JSON.stringify(performance.getEntries()));
    assert.ok(fetched.includes("app.js") && !fetched.includes("gltf.js"));
  });
});
