import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { suiteServer } from "../server/support/server.ts";
import { suiteBrowser, type Tab, toPixels } from "./browser.ts";
import { GENTLE, isBlue, isDark, isGreen, isRed, linkTo } from "./pond.ts";
import { objectsWhen, press, READY, takeTool, WORKSHOP } from "./workshop.ts";

/** Runs in the page. A noisy JPEG of 3 megapixels, red on its left and blue on its right. */
async function takePhoto(): Promise<number[]> {
  const [width, height] = [2000, 1500];
  const image = new ImageData(width, height);
  let seed = 1;
  for (let pixel = 0; pixel < width * height; pixel++) {
    seed = (seed * 48271) % 2147483647;
    const [strong, weak] = [215 + (seed % 40), (seed >> 8) % 40];
    image.data.set(
      pixel % width < width / 2 ? [strong, weak, weak, 255] : [weak, weak, strong, 255],
      4 * pixel,
    );
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.3 });
  return [...new Uint8Array(await jpeg.arrayBuffer())];
}

/** Marks it as a phone does that was held upright: its left is the top. */
function turnClockwise(jpeg: number[]): Buffer {
  const exif = "ffe10022457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000";
  const segment = Buffer.from(exif.replaceAll(" ", ""), "hex");
  return Buffer.concat([Buffer.from(jpeg.slice(0, 2)), segment, Buffer.from(jpeg.slice(2))]);
}

/** Runs in the page. Drops a drawing of a dark disc on white paper. */
async function dropDisc(): Promise<void> {
  const canvas = new OffscreenCanvas(200, 200);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = "#eee";
  pen.fillRect(0, 0, 200, 200);
  pen.fillStyle = "#345";
  pen.arc(100, 100, 50, 0, 7);
  pen.fill();
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(
    new File([await canvas.convertToBlob()], "disc.png", { type: "image/png" }),
  );
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}

const toolsOf = ({ page }: Tab) => page.locator(".tool span").allTextContents();

describe("building in a browser", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  test("a player builds with each tool within the limits, and erases, undoes and redoes", async (t) => {
    const world = await server.createWorld(WORKSHOP);
    const tab = await open(t, linkTo(server, world));
    await tab.sees(READY);
    const types: string[] = [];
    const made = {
      Wall: ["obstacle"],
      Emitter: ["emitter"],
      Drain: ["drain"],
      Valve: ["gate"],
      Probe: ["probe"],
      Trigger: ["probe", "trigger"],
    };
    for (const [place, [tool, adds]] of Object.entries(made).entries()) {
      await takeTool(tab, tool);
      await tab.drag([0.2 + 0.3 * place, 0.7], [0.2 + 0.3 * place, 0.3]);
      types.push(...adds);
      await objectsWhen(server, world, types);
    }
    const emitter = (await objectsWhen(server, world, types)).find(
      ({ type }) => type === "emitter",
    );
    assert.ok(emitter.velocity[1] < -1 && Math.abs(emitter.velocity[0]) < 0.01, emitter.velocity);

    await takeTool(tab, "Eraser");
    await tab.sees("#removable path >> nth=5");
    await tab.drag([0.05, 0.7], [1.95, 0.7]);
    await objectsWhen(server, world, []);
    await tab.seesNo("#removable path >> nth=0");
    await press(tab, "Undo");
    await objectsWhen(server, world, types);
    await tab.page.keyboard.press("Control+z");
    await objectsWhen(server, world, types.slice(0, -2));
    await tab.page.keyboard.press("Control+Shift+z");
    await objectsWhen(server, world, types);
  });

  test("undo passes over what another has changed, and the eraser over what is theirs", async (t) => {
    const world = await server.createWorld(WORKSHOP);
    const tab = await open(t, linkTo(server, world));
    await takeTool(tab, "Drain");
    await tab.page.mouse.click(...toPixels([0.4, 0.6]));
    await takeTool(tab, "Wall");
    await tab.drag([1, 0.7], [1, 0.4]);
    const name = await tab.page.locator("#obstacles path").getAttribute("data-name");
    const object = { type: "emitter", circle: { center: [1.6, 0.6], radius: 0.1 }, dye: [1, 0, 0] };
    await server.command(world, "move", { name, to: [1.2, 0.5] });
    await server.command(world, "put", { name: "theirs", object });
    await tab.sees('#mouths [data-name="theirs"]');

    await press(tab, "Undo");
    await objectsWhen(server, world, ["obstacle", "emitter"]);
    await tab.sees('[title="Undo"]:disabled');
    await takeTool(tab, "Eraser");
    assert.equal(await tab.page.locator("#removable path").getAttribute("data-name"), name);
  });

  test("keys alone paint in any colour, and place a wall", async (t) => {
    const scene = { ...WORKSHOP, play: { ...WORKSHOP.play, ...GENTLE } };
    const world = await server.createWorld(scene, { paused: false });
    const tab = await open(t, linkTo(server, world));
    await tab.sees(READY);
    const { keyboard } = tab.page;
    const drag = async (key: string) => {
      await keyboard.down("Space");
      for (let tap = 0; tap < 3; tap++) await keyboard.press(key);
      await keyboard.up("Space");
    };
    await tab.page.getByLabel("Any colour").fill("#00ff00");
    await tab.page.getByLabel("Any colour").blur();
    await drag("ArrowRight");
    await tab.showsAt([1.1, 0.5], isGreen);
    await keyboard.press("3");
    await drag("w");
    const [{ line }] = await objectsWhen(server, world, ["obstacle"]);
    assert.ok(line.points.at(-1)[1] > 0.65, JSON.stringify(line));
    await keyboard.press("?");
    await tab.reads("Choose a tool");
    assert.equal(await tab.page.getByText("Pause or resume").count(), 0);
  });

  test("a phone's photo becomes upright dye, and a dropped drawing an obstacle", async (t) => {
    const world = await server.createWorld(WORKSHOP, { paused: false });
    const tab = await open(t, linkTo(server, world));
    const choose = async (name: string, buffer: Buffer) => {
      const [chooser] = await Promise.all([
        tab.page.waitForEvent("filechooser"),
        press(tab, "Picture"),
      ]);
      await chooser.setFiles({ name, mimeType: "image/jpeg", buffer });
    };
    await choose("<notes>.jpg", Buffer.from("not a picture"));
    await tab.reads("<notes>.jpg is not a picture");
    await choose("photo.jpg", turnClockwise(await tab.page.evaluate(takePhoto)));
    await press(tab, "Dye");
    await tab.showsAt([1, 0.7], isRed);
    await tab.showsAt([1, 0.3], isBlue);
    await tab.showsAt([0.3, 0.5], isDark);
    await objectsWhen(server, world, []);

    await tab.page.evaluate(dropDisc);
    await press(tab, "Obstacle");
    await tab.drawsAt("#obstacles path", {
      inside: [
        [1, 0.5],
        [1.1, 0.5],
      ],
      outside: [
        [1.25, 0.5],
        [0.2, 0.2],
      ],
    });
  });

  test("a world fills a phone, where a finger draws a wall as wide as the brush", async (t) => {
    const phone = { viewport: { width: 250, height: 600 }, hasTouch: true, isMobile: true };
    const world = await server.createWorld(WORKSHOP);
    const tab = await open(t, linkTo(server, world), phone);
    const picture = await tab.page.locator(READY).boundingBox();
    assert.deepEqual(picture, { x: -25, y: 0, width: 300, height: 600 });
    await tab.page.getByLabel("Wall").tap();
    await tab.page.getByLabel("Brush size").fill("2");
    await tab.page.touchscreen.tap(95, 150);
    const [{ circle }] = await objectsWhen(server, world, ["obstacle"]);
    const expected = [0.5, 0.4, 0.056];
    const errors = [...circle.center, circle.radius].map((each, i) => each - (expected[i] ?? 0));
    assert.ok(Math.hypot(...errors) < 0.005, JSON.stringify(circle));

    await tab.choose("Whole world");
    await tab.sees("#ambience");
    assert.equal((await tab.page.locator(READY).boundingBox())?.width, 250);
  });

  const KINDS = {
    "a 2D liquid": {
      scene: { kind: "liquid", size: [2, 1], spacing: 0.05 },
      tools: {
        Wall: "obstacle",
        Float: "body",
        Emitter: "emitter",
        Drain: "drain",
        Valve: "gate",
        Probe: "probe",
        Trigger: "probe trigger",
      },
    },
    "a 3D liquid": {
      scene: {
        kind: "liquid",
        size: [2, 1, 1],
        spacing: 0.125,
        objects: { water: { type: "fill", box: { min: [0, 0, 0], max: [2, 0.75, 1] } } },
      },
      tools: {
        Rock: "obstacle",
        Float: "body",
        Emitter: "emitter",
        Drain: "drain",
        Trigger: "probe trigger",
      },
    },
    pipes: {
      scene: { kind: "pipes", size: [2, 1], cells: [64, 32] },
      tools: {
        "Lay pipe": "pipe",
        Emitter: "inlet",
        Drain: "outlet",
        Valve: "valve",
        Probe: "probe",
        Trigger: "probe trigger",
      },
    },
    "a 3D swarm": {
      scene: { kind: "swarm", size: [2, 1, 1], count: 10 },
      tools: { Rock: "obstacle", Probe: "probe", Trigger: "probe trigger" },
    },
  };
  for (const [kind, { scene, tools }] of Object.entries(KINDS)) {
    test(`an admin's tools all build in ${kind}`, async (t) => {
      const world = await server.createWorld(scene);
      const tab = await open(t, linkTo(server, world, server.admin));
      const own = "objects" in scene ? ["fill"] : [];
      await tab.sees(READY);
      for (const [tool, types] of Object.entries(tools)) {
        await takeTool(tab, tool);
        await tab.drag([0.9, 0.5], [1.1, 0.5]);
        await objectsWhen(server, world, [...own, ...types.split(" ")]);
        await tab.sees('[title="Undo"]:enabled');
        await tab.page.keyboard.press("Control+z");
        await tab.sees('[title="Undo"]:disabled');
        await objectsWhen(server, world, own);
      }
    });
  }

  test("the tools follow the scene's rules as they change", async (t) => {
    const world = await server.createWorld({ ...WORKSHOP, play: {} });
    const tab = await open(t, linkTo(server, world));
    await tab.sees("#tools");
    assert.deepEqual(await toolsOf(tab), ["Stir", "Dye", "Wall", "Eraser"]);
    await tab.seesNo('[title="Picture"]');
    await tab.seesNo("#admin");
    await server.command(world, "set", { play: { ops: ["force"] } });
    await tab.seesNo("#dock");
    await tab.seesNo("#palette");
  });
});
