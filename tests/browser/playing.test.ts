import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Point } from "../../web_client/client/index.ts";
import { POND, suiteServer } from "../server/support/server.ts";
import { suiteBrowser, toPixels } from "./browser.ts";
import { GENTLE, isBlue, isBright, isDark, isGreen, isRed, linkTo, STILL } from "./pond.ts";

const READY = "canvas[data-tick]";
const PAINTED = { ...STILL, play: GENTLE };

describe("playing in a browser", () => {
  const open = suiteBrowser();
  const server = suiteServer();
  const running = (scene: object = STILL) => server.createWorld(scene, { paused: false });

  test("two pages see each other's strokes", async (t) => {
    const link = linkTo(server, await running(PAINTED));
    const [first, second] = [await open(t, link), await open(t, link)];
    await first.page.getByRole("radio", { name: "Green" }).check();
    await second.page.getByRole("radio", { name: "Rose" }).check();
    await second.showsAt([1.4, 0.7], isDark);

    await first.drag([1.1, 0.7], [1.7, 0.7]);
    await second.showsAt([1.4, 0.7], isGreen);
    await second.drag([1.1, 0.35], [1.7, 0.35]);
    await first.showsAt([1.4, 0.35], isRed);
  });

  test("a page shows how many are here, and the others' cursors but not its own", async (t) => {
    const link = linkTo(server, await running());
    const first = await open(t, link);
    await first.reads("Just you");
    const second = await open(t, link, { reducedMotion: "reduce" });
    await Promise.all([first.reads("2 here"), second.reads("2 here")]);

    await first.page.mouse.move(...toPixels([1.2, 0.6]));
    const box = await second.page.locator(".cursor").boundingBox();
    assert.ok(box && Math.hypot(box.x - 300, box.y - 100) < 6, JSON.stringify(box));
    await second.page.mouse.move(...toPixels([1.6, 0.4]));
    await first.sees(".cursor");
    assert.equal(await first.page.locator(".cursor").count(), 1);

    await first.page.close();
    await second.seesNo(".cursor");
    await second.reads("Just you");
  });

  test("a drag pushes the fluid its own way", async (t) => {
    const world = await server.createWorld({ ...STILL, params: {} });
    const tab = await open(t, linkTo(server, world));
    const watcher = await open(t, linkTo(server, world));
    await Promise.all([tab.sees(READY), watcher.sees(READY)]);
    await tab.push([1.4, 0.3], [1.4, 0.7]);
    // Cursors follow the strokes on the same socket, so this one says that the stroke is in.
    await tab.page.mouse.move(...toPixels([1.8, 0.5]));
    await watcher.sees('.cursor[style*="--left: 450px"]');

    await server.command(world, "step");
    const { json } = await server.command(world, "sample", {
      at: [[1.4, 0.5]],
      measure: "velocity.y",
    });
    assert.ok(json.values[0] > 0.01, `${json.values}`);
  });

  test("two fingers draw two strokes on an upright phone", async (t) => {
    const phone = { viewport: { width: 300, height: 600 }, hasTouch: true, isMobile: true };
    const tab = await open(t, linkTo(server, await running(PAINTED)), phone);
    await tab.sees(READY);
    const devtools = await tab.page.context().newCDPSession(tab.page);
    // The world is turned clockwise: its x runs down the screen.
    const fingers = (x: number) => [0.2, 0.8].map((y, id) => ({ id, x: 300 * y, y: 300 * x }));
    await devtools.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: fingers(1),
    });
    for (const x of [1.2, 1.4, 1.6]) {
      await devtools.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: fingers(x),
      });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await tab.showsAt([1.3, 0.2], isBright);
    await tab.showsAt([1.3, 0.8], isBright);
    await tab.showsAt([1.3, 0.5], (color) => !isBright(color));
  });

  test("the tap, turned by keyboard, lights the goal for all, which shuts it again", async (t) => {
    const shut = [{ op: "valve", name: "tap", opening: 0 }];
    // biome-ignore lint/suspicious/noThenProperty: a trigger's key
    const goal = { ...POND.objects.goal, label: "<b>Pool</b>", then: shut };
    const world = await server.createWorld({ ...POND, objects: { ...POND.objects, goal } });
    const [first, second] = [
      await open(t, linkTo(server, world)),
      await open(t, linkTo(server, world)),
    ];
    await first.sees('.valve[aria-checked="false"]');
    await second.reads("<b>Pool</b> 0%");

    await first.page.keyboard.press("Tab");
    await first.page.keyboard.press("Space");
    await second.sees('.valve[aria-checked="true"]');
    await server.command(world, "step", { ticks: 5 });
    for (const tab of [first, second]) {
      await tab.sees(".goal.lit");
      await tab.sees('.valve[aria-checked="false"]');
    }
    await server.command(world, "reset");
    await second.seesNo(".goal.lit");
  });

  test("a goal fills as its probe nears the threshold", async (t) => {
    const goal = { ...POND.objects.goal, above: 3.9 };
    const world = await server.createWorld({ ...POND, objects: { ...POND.objects, goal } });
    const tab = await open(t, linkTo(server, world));
    await server.command(world, "valve", { name: "tap", opening: 1 });
    await server.command(world, "step", { ticks: 5 });
    await tab.sees('.goal[aria-valuenow="25"]');
  });

  test("objects come and go as the scene is edited", async (t) => {
    const world = await server.createWorld();
    const tab = await open(t, linkTo(server, world));
    await tab.sees(READY);
    const box = { min: [1, 0.4] as Point, max: [1.4, 0.8] as Point };
    await server.command(world, "put", { name: "wall", object: { type: "obstacle", box } });
    await tab.drawsAt("#obstacles path", {
      inside: [[1.02, 0.78]],
      outside: [
        [0.98, 0.6],
        [1.2, 0.38],
      ],
    });
    await server.command(world, "remove", { name: "tap" });
    await server.command(world, "remove", { name: "goal" });
    await tab.seesNo(".valve");
    await tab.seesNo(".goal");
  });

  test("a viewer is offered no controls", async (t) => {
    const tap = { ...POND.objects.tap, label: "Tap" };
    const world = await running({ ...STILL, objects: { tap } });
    const tab = await open(t, linkTo(server, world, server.token("view")));
    await tab.reads("Watching");
    await tab.sees(".valve:disabled");
    await tab.seesNo("#palette");
    await tab.seesNo("#dock");
    await tab.seesNo("#admin");
    await tab.seesNo("#hint");
  });

  test("a token with one colour paints in it", async (t) => {
    const token = server.token("play", { dye: [0, 0, 1] });
    const tab = await open(t, linkTo(server, await running(PAINTED), token));
    await tab.sees("#palette");
    assert.equal(await tab.page.locator("#palette input").count(), 2);
    await tab.drag([1.1, 0.6], [1.7, 0.6]);
    await tab.showsAt([1.4, 0.6], isBlue);
  });
});
