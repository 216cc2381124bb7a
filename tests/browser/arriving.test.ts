import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ReverseProxy } from "../client/proxy.ts";
import { startServer, suiteServer } from "../server/support/server.ts";
import { suiteBrowser } from "./browser.ts";
import { isRed, linkTo } from "./pond.ts";

// The browser itself logs each request that fails.
const allowed = /^(Failed to load resource|WebSocket connection to)/;

describe("arriving at the page", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  test("the printed address leads to the moving sandbox, with its tap and its goal", async (t) => {
    const tab = await open(t, `${server.url}/`);
    await tab.page.getByRole("link", { name: "sandbox", exact: true }).click();
    const tick = await tab.page.locator("canvas[data-tick]").getAttribute("data-tick");
    await tab.sees(`canvas:not([data-tick="${tick}"])`);
    // The announcement soon goes, so the page keeps it for a test that is slow to look.
    await tab.page.locator("#toasts").evaluate((toasts: HTMLElement) => {
      const keep = () => (toasts.dataset.first ??= toasts.textContent);
      new MutationObserver(keep).observe(toasts, { childList: true });
    });
    await tab.page.getByRole("switch", { name: "Tap" }).click();
    await tab.page.locator('#toasts[data-first="Goal reached"]').waitFor({ state: "attached" });
    await tab.sees('.valve[data-name="tap"][aria-checked="false"]');
  });

  test("a switcher leads to the token's other worlds", async (t) => {
    const own = await startServer(t, { args: ["sandbox"] });
    await own.request("DELETE", "/v1/worlds/sandbox");
    const [first, second] = [await own.createWorld(), await own.createWorld()];
    const tab = await open(t, `${own.url}/w/${first}#token=${own.admin}`, { allowed });
    await tab.sees(`#world-name:text-is("${first}")`);
    await tab.page.getByLabel("Other worlds").click();
    await tab.page.getByRole("link", { name: second }).click();
    await tab.sees(`#world-name:text-is("${second}")`);
    await tab.sees("canvas[data-tick]");
  });

  test("a wide window has a tab for each world of the gallery", async (t) => {
    const own = await startServer(t);
    const tab = await open(t, `${own.url}/w/smoke`, { viewport: { width: 1100, height: 200 } });
    await tab.sees('#tabs [aria-current]:text-is("smoke")');
    const names = await tab.page.getByRole("link").allTextContents();
    assert.equal(
      names.join(" "),
      "sandbox dam lock maze plant pool river school smoke swirl teams tunnel",
    );
    const isCut = (links: Element[]) => links.some((link) => link.scrollWidth > link.clientWidth);
    assert.equal(await tab.page.getByRole("link").evaluateAll(isCut), false);
    await tab.page.getByRole("link", { name: "tunnel" }).click();
    await tab.sees('.probe[data-name="drag"]:has-text("N/m")');
  });

  test("behind a path prefix, it says when the line is cut and carries on after", async (t) => {
    const proxy = await ReverseProxy.start(t, server, "/games/fluid");
    const world = await server.createWorld();
    const tab = await open(t, `${proxy.url}/w/${world}#token=${server.admin}`, { allowed });
    await tab.sees("canvas[data-tick]");

    proxy.cut();
    await tab.reads("Reconnecting");
    await server.command(world, "valve", { name: "tap", opening: 1 });
    await server.command(world, "step", { ticks: 5 });
    proxy.mend();
    await tab.reads("goal reached");
    await tab.seesNo("#notice");
    await tab.sees('.valve[aria-checked="true"]');
    await tab.showsAt([0.5, 0.5], isRed);
  });

  test("a refusal is put in plain words, and a pasted token then opens the world", async (t) => {
    const world = await server.createWorld();
    const tab = await open(t, `${server.url}/w/${world}`, { allowed });
    await tab.reads("You need an invitation link");
    await tab.page.goto(linkTo(server, world));
    await tab.sees("canvas[data-tick]");
    await tab.page.goto(linkTo(server, "absent"));
    await tab.reads("There is no such world");
  });

  test("a browser without WebGL 2 is told so", async (t) => {
    const tab = await open(t, `${server.url}/w/sandbox`, {
      prepare: () => {
        HTMLCanvasElement.prototype.getContext = () => null;
      },
    });
    await tab.reads("It needs WebGL 2");
  });

  test("a hidden tab asks for no frames, and is live again on its return", async (t) => {
    const world = await server.createWorld();
    const tab = await open(t, linkTo(server, world, server.admin));
    await tab.sees('canvas[data-tick="0"]');
    // A headless page is never hidden, so this one is only told that it is.
    const setHidden = (value: boolean) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await tab.page.evaluate(setHidden, true);
    // The tap's change follows the new subscription on the same socket.
    await tab.page.locator(".valve").click();
    await tab.sees('.valve[aria-checked="true"]');
    await server.command(world, "step", { ticks: 5 });
    await tab.sees(".goal.lit");
    assert.equal(await tab.page.locator("canvas").getAttribute("data-tick"), "0");

    await tab.page.evaluate(setHidden, false);
    await tab.sees('canvas[data-tick="5"]');
  });

  test("/sluice.js is a module that a page can use by itself", async (t) => {
    const tab = await open(t, linkTo(server, await server.createWorld()));
    const kind = await tab.page.evaluate(async (url) => {
      const { connect } = await import(`${url}/sluice.js`);
      const client = await connect({ url, world: "sandbox" });
      client.close();
      return client.world.settings.kind;
    }, server.url);
    assert.equal(kind, "grid");
  });
});
