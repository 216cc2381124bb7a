import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { encode } from "@msgpack/msgpack";
import type { WebSocketRoute } from "playwright-core";
import { ReverseProxy } from "../client/proxy.ts";
import { suiteServer } from "../server/support/server.ts";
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

  test("a world's page leads to the lobby and to its dashboard, with the token", async (t) => {
    const world = await server.createWorld();
    const fragment = `#token=${server.admin}`;
    const tab = await open(t, `${server.url}/w/${world}${fragment}`);
    await tab.page.getByTitle("Menu").click();
    const dashboard = await tab.page.getByRole("link", { name: "Dashboard" }).getAttribute("href");
    assert.equal(dashboard, `${server.url}/w/${world}/dashboard${fragment}`);
    await tab.page.getByRole("link", { name: "All worlds" }).click();
    await tab.page.getByRole("link", { name: world, exact: true }).click();
    await tab.sees("canvas[data-tick]");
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

  test("the room and the dashboard say when a cluster has lost touch with the world", async (t) => {
    const world = await server.createWorld();
    for (const [page, state] of [
      ["", "open"],
      ["/dashboard", "paused"],
    ]) {
      const tab = await open(t, "about:blank");
      let line: WebSocketRoute | undefined;
      await tab.page.routeWebSocket(/\/ws\?/, (route) => {
        route.connectToServer();
        line = route;
      });
      const say = (available: boolean) =>
        line?.send(Buffer.from(encode({ type: "service", world, available })));
      await tab.page.goto(`${server.url}/w/${world}${page}#token=${server.admin}`);
      await tab.sees(`body[data-state="${state}"] main`);
      const notice = tab.page.getByText("out of reach").first();
      say(false);
      await notice.waitFor();
      await tab.sees('body[data-state="unavailable"] main');
      say(true);
      await notice.waitFor({ state: "hidden" });
      await tab.sees(`body[data-state="${state}"] main`);
    }
  });

  test("a panel does not outlast a world that was replaced while the line was cut", async (t) => {
    const proxy = await ReverseProxy.start(t, server, "/fluid");
    const world = await server.createWorld();
    const tab = await open(t, `${proxy.url}/w/${world}#token=${server.admin}`, { allowed });
    await tab.page.getByRole("button", { name: "Parameters" }).click();
    await tab.reads("Viscosity");
    proxy.cut();
    await tab.reads("Reconnecting");
    await server.request("DELETE", `/v1/worlds/${world}`);
    const body = { kind: "swarm", size: [2, 1], count: 10 };
    await server.request("PUT", `/v1/worlds/${world}?paused=1`, { body });
    proxy.mend();
    await tab.seesNo("#notice");
    await tab.seesNo(".drawer");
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

  test("a page names every script of a grid's picture, so that none waits for another", async (t) => {
    const world = await server.createWorld();
    for (const page of ["", "/dashboard"]) {
      const tab = await open(t, `${server.url}/w/${world}${page}#token=${server.admin}`);
      await tab.page.locator("canvas[data-tick]").first().waitFor();
      const [named, fetched] = await tab.page.evaluate(() => [
        [...document.querySelectorAll<HTMLLinkElement & HTMLScriptElement>("link, script")].map(
          ({ href, src }) => href ?? src,
        ),
        performance.getEntriesByType("resource").map(({ name }) => name),
      ]);
      const scripts = (urls: string[] = []) => urls.filter((url) => url.endsWith(".js")).sort();
      assert.deepEqual(scripts(fetched), scripts(named));
    }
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
