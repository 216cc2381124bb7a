import { describe, test } from "node:test";
import type { Color } from "../../web_client/client/index.ts";
import { suiteServer } from "../server/support/server.ts";
import { loseAndRestore, suiteBrowser } from "./browser.ts";
import { isBlue, isDark, isGreen, isRed, linkTo, STILL } from "./pond.ts";

describe("the picture", () => {
  const open = suiteBrowser();
  const server = suiteServer();

  /** A paused world with a disc of dye around [1.5, 0.7]. */
  async function worldWithDisc(dye: Color, look = {}): Promise<string> {
    const disc = { type: "emitter", circle: { center: [1.5, 0.7], radius: 0.15 }, dye };
    const world = await server.createWorld({ ...STILL, look, objects: { disc } });
    await server.command(world, "step");
    return world;
  }

  test("a late viewer of a paused world sees it, the right way up, with no extension", async (t) => {
    const tab = await open(t, linkTo(server, await worldWithDisc([0, 0.4, 0])), {
      prepare: () => {
        WebGL2RenderingContext.prototype.getExtension = () => null;
      },
    });
    await tab.showsAt([1.5, 0.7], isGreen);
    await tab.showsAt([1.5, 0.3], isDark);
    await tab.showsAt([0.5, 0.7], isDark);
    await tab.reads("Paused");
  });

  test("bright dye glows beyond its edge, unless the look says not to", async (t) => {
    const world = await worldWithDisc([4, 0, 0]);
    const tab = await open(t, linkTo(server, world));
    await tab.showsAt([1.25, 0.7], ([red]) => red > 40);
    await server.command(world, "set", { look: { glow: 0 } });
    await tab.showsAt([1.25, 0.7], isDark);
  });

  test("dye reads on a white background, and ink goes through the look's ramp", async (t) => {
    const world = await worldWithDisc([1, 0, 0], { background: [1, 1, 1] });
    const tab = await open(t, linkTo(server, world));
    await tab.showsAt([0.5, 0.5], (color) => Math.min(...color) > 250);
    await tab.showsAt([1.5, 0.7], isRed);
    const ramp = [
      [0, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ];
    await server.command(world, "set", { look: { ramp } });
    await tab.showsAt([1.5, 0.7], isBlue);
  });

  test("it comes back after the graphics context is lost", async (t) => {
    const tab = await open(t, linkTo(server, await worldWithDisc([1, 0, 0])));
    await tab.showsAt([1.5, 0.7], isRed);
    await tab.page.locator("canvas").evaluate(loseAndRestore);
    await tab.showsAt([1.5, 0.7], isRed);
  });
});
