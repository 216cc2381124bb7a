// Draws the lobby's poster of each gallery scene; scripts/screenshot runs it.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Server } from "../server/support/server.ts";
import { launchBrowser, Tab } from "./browser.ts";

const WINDOW = { viewport: { width: 880, height: 495 }, deviceScaleFactor: 0.65 };
const QUALITY = 80;
const USUAL_TICK = 480;
const TICKS: Record<string, number> = {
  dam: 280,
  pool: 160,
  plant: 1020,
  river: 1100,
  school: 900,
  swirl: 1300,
};
const LEFT_OUT = "header, footer, .caption, .valve, #board";

const [folder] = process.argv.slice(2);
assert.ok(folder, "name the folder to write to");
const server = await new Server().start();
const browser = await launchBrowser();
try {
  for (const { name } of (await server.get("/v1/gallery")).json.scenes) {
    const ticks = TICKS[name] ?? USUAL_TICK;
    await server.command(name, "pause");
    await server.command(name, "step", { ticks });
    const page = await browser.newPage({ ...WINDOW, reducedMotion: "reduce", bypassCSP: true });
    await page.goto(`${server.url}/w/${name}`);
    await new Tab(page).sees(`canvas[data-tick="${ticks}"]`);
    await page.locator(LEFT_OUT).evaluateAll((all) => {
      for (const each of all) each.style.visibility = "hidden";
    });
    const png = (await page.screenshot({ animations: "disabled" })).toString("base64");
    const webp = await page.evaluate(
      async ([png, quality]) => {
        const picture = await createImageBitmap(
          await (await fetch(`data:image/png;base64,${png}`)).blob(),
        );
        const canvas = Object.assign(document.createElement("canvas"), {
          width: picture.width,
          height: picture.height,
        });
        canvas.getContext("2d")?.drawImage(picture, 0, 0);
        return canvas.toDataURL("image/webp", quality / 100);
      },
      [png, QUALITY] as const,
    );
    await writeFile(join(folder, `${name}.webp`), webp.slice(webp.indexOf(",") + 1), "base64");
    await page.close();
  }
} finally {
  await browser.close();
  await server.stop();
}
