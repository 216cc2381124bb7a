import assert from "node:assert/strict";
import { describe, test } from "node:test";
import jsQR from "jsqr";
import { POND, startServer, suiteServer } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { suiteBrowser, type Tab } from "./browser.ts";

const viewport = { width: 900, height: 700 };
// The browser itself logs each request that fails.
const allowed = /^Failed to load resource/;

async function scanCode({ page }: Tab): Promise<string | undefined> {
  const { pixels, size } = await page
    .getByRole("img", { name: "QR code" })
    .evaluate((canvas: HTMLCanvasElement) => ({
      pixels: [
        ...(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? []),
      ],
      size: canvas.width,
    }));
  return jsQR(Uint8ClampedArray.from(pixels), size, size)?.data;
}

/** Runs in the page. Where the picture's dye is red, as shares of its width and height. */
async function findRed(image: HTMLImageElement): Promise<number[]> {
  await image.decode();
  const pen = new OffscreenCanvas(4, 2).getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.drawImage(image, 0, 0, 4, 2);
  return [...pen.getImageData(0, 0, 4, 2).data]
    .filter((_, i) => i % 4 === 0)
    .map((red) => +(red > 128));
}

describe("the lobby", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  test("it shows the gallery with pictures, and wakes none of it", async (t) => {
    const tab = await open(t, `${server.url}/`, { viewport });
    await tab.reads("Four streams of ink to stir.");
    await tab.page
      .locator(".card img")
      .evaluateAll((all: HTMLImageElement[]) => Promise.all(all.map((image) => image.decode())));
    const { worlds } = (await server.get("/v1/worlds")).json;
    assert.equal(await tab.page.locator(".card").count(), worlds.length);
    assert.ok(worlds.every(({ tick }: { tick: number }) => tick === 0));
    await tab.seesNo("#create");
  });

  test("a card shows the world as it stands, and who is in it, as text", async (t) => {
    const fill = { type: "fill", box: { min: [0, 0.5], max: [0.5, 1] }, dye: [2, 0, 0] };
    const world = await server.createWorld({ ...POND, objects: { fill } });
    await server.command(world, "step", { ticks: 1 });
    const tab = await open(t, `${server.url}/#token=${server.token("view", { world })}`, {
      viewport,
    });
    await tab.reads("Nobody here");
    assert.deepEqual(
      await tab.page.locator('.card img[src^="blob:"]').evaluate(findRed),
      [1, 0, 0, 0, 0, 0, 0, 0],
    );
    await Socket.open(server, world, { token: server.token("play", { sub: "<img src=x>" }) });
    await tab.reads("1 here: <img src=x>");
    assert.equal(await tab.page.getByRole("button").count(), 0);
  });

  test("a world that has lost its node keeps its card, its place and its picture", async (t) => {
    const tab = await open(t, `${server.url}/#token=${server.admin}`, { viewport });
    await tab.reads("Four streams of ink to stir.");
    const card = tab.page.locator(".card", { hasText: "tunnel" });
    const look = async () => [
      await tab.page.locator(".card h2 a").allTextContents(),
      await card.locator("img").getAttribute("src"),
    ];
    const before = await look();
    const lost = { name: "tunnel", kind: "grid", viewers: 0, players: [], available: false };
    const { worlds } = (await server.get("/v1/worlds", { token: server.admin })).json;
    const listed = worlds.map((each: typeof lost) => (each.name === lost.name ? lost : each));
    await tab.page.route("**/v1/worlds", (route) => route.fulfill({ json: { worlds: listed } }));
    await tab.reads("Back in a moment");
    assert.deepEqual(await look(), before);
    assert.equal(await card.getByRole("button").count(), 0);

    await tab.page.unroute("**/v1/worlds");
    await card.getByText("Nobody here").waitFor();
  });

  test("an admin makes a room from the gallery, and deletes it", async (t) => {
    const tab = await open(t, `${server.url}/#token=${server.admin}`, {
      viewport: { width: 400, height: 700 },
    });
    await tab.page.getByRole("button", { name: "New room" }).click();
    await tab.page.getByRole("radio", { name: "river" }).check();
    await tab.page.getByRole("button", { name: "Create" }).click();
    await tab.page.waitForURL(`${server.url}/w/river-2#token=${server.admin}`);
    await tab.sees("canvas[data-tick]");

    await tab.page.goBack();
    await tab.page.getByRole("button", { name: "Delete river-2" }).click();
    await tab.page.getByRole("button", { name: "Delete it" }).click();
    await tab.seesNo('a:text-is("river-2")');
    assert.equal((await server.get("/v1/worlds/river-2")).status, 404);
  });

  test("a scene's file becomes a room, or its fault is named", async (t) => {
    const tab = await open(t, `${server.url}/#token=${server.admin}`, { viewport, allowed });
    const upload = async (text: string) => {
      await tab.page.getByLabel("a scene of your own").setInputFiles({
        name: "my level.yaml",
        mimeType: "text/plain",
        buffer: Buffer.from(text),
      });
      await tab.page.getByRole("button", { name: "Create" }).click();
    };
    await tab.page.getByRole("button", { name: "New room" }).click();
    await upload("kind: grid\nsize: [1, 1]\ncels: [8, 8]\n");
    await tab.reads('did you mean "cells"');
    await upload("kind: grid\nsize: [1, 1]\ncells: [8, 8]\n");
    await tab.page.waitForURL(/\/w\/my-level#/);
  });

  test("an invitation's code scans as its link, which lets a stranger in", async (t) => {
    const world = await server.createWorld();
    const tab = await open(t, `${server.url}/#token=${server.admin}`, { viewport });
    await tab.page.getByRole("button", { name: `Invite to ${world}` }).click();
    await tab.page.getByLabel("They may").selectOption("Only watch");
    await tab.reads("Anyone with this link can watch until");
    const link = await tab.page.getByLabel("Invitation link").inputValue();
    assert.equal(await scanCode(tab), link);
    assert.ok(!link.includes(server.admin));
    await (await open(t, link)).sees("canvas[data-tick]");
  });

  test("it says when it needs a token, and when the server is away", async (t) => {
    const own = await startServer(t, { args: ["maze"] });
    await (await open(t, `${own.url}/`, { allowed })).reads("You need an invitation link");
    const tab = await open(t, `${own.url}/#token=${own.admin}`, { allowed });
    await tab.sees(".card");
    await own.stop();
    await tab.reads("The server does not answer");
  });
});
