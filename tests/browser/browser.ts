// Chromium, drawing in software, and a page of ours as a test sees it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, type TestContext } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Color, Point } from "../../web_client/client/index.ts";
import { PATIENCE_MS } from "../server/support/program.ts";

/** Undefined leaves Playwright to use its own download. scripts/packages looks in the same places. */
function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["chromium", "google-chrome"].flatMap((name) => folders.map((f) => join(f, name)));
  return process.env.CHROMIUM || paths.find(existsSync);
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
    ],
  });
}

/** Runs in the page. Waits for a paint, then reads the pixel at shares of the width and height. */
async function readPixel([across, up]: Point): Promise<Color> {
  await new Promise(requestAnimationFrame);
  const root = document.querySelector(".sluice-stage")?.shadowRoot ?? document;
  const canvas = root.querySelector("canvas") as HTMLCanvasElement;
  const copy = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  copy.drawImage(canvas, -Math.round(across * canvas.width), -Math.round((1 - up) * canvas.height));
  return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)] as Color;
}

/** Runs in the page. */
export async function loseAndRestore(canvas: HTMLCanvasElement): Promise<void> {
  const next = (name: string) => new Promise((done) => canvas.addEventListener(name, done));
  const switches = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
  switches?.loseContext();
  await next("webglcontextlost");
  await new Promise(requestAnimationFrame);
  switches?.restoreContext();
  await next("webglcontextrestored");
}

export interface TabOptions extends BrowserContextOptions {
  /** Runs in the page before its own scripts. */
  prepare?: () => void;
  /** Errors that the console may show. Any other fails the test. */
  allowed?: RegExp;
}

/** The default window shows a world of 2 m by 1 m at 250 pixels a metre, with nothing around it. */
export const toPixels = ([x, y]: Point): [number, number] => [250 * x, 250 * (1 - y)];

export interface Cover {
  inside: Point[];
  outside: Point[];
}

export class Tab {
  constructor(readonly page: Page) {}

  async sees(selector: string): Promise<void> {
    await this.page.locator(selector).waitFor();
  }

  async seesNo(selector: string): Promise<void> {
    await this.page.locator(selector).waitFor({ state: "hidden" });
  }

  async reads(text: string): Promise<void> {
    await this.page.getByText(text).first().waitFor();
  }

  /** Waits until the canvas, at a point of a world of 2 m by 1 m, has a colour that fits. */
  async showsAt([x, y]: Point, fits: (color: Color) => boolean): Promise<void> {
    await this.page.locator("canvas").first().waitFor({ state: "attached" });
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const color = await this.page.evaluate(readPixel, [x / 2, y] as Point);
      if (fits(color)) return;
      assert.ok(Date.now() < deadline, `[${color}] at [${x}, ${y}] never came to fit ${fits}`);
    }
  }

  /** Waits until a path of the drawing covers some points of that world, and not others. */
  async drawsAt(selector: string, { inside, outside }: Cover): Promise<void> {
    const covers = { selector, inside: inside.map(toPixels), outside: outside.map(toPixels) };
    await this.page.waitForFunction(({ selector, inside, outside }) => {
      const path = document
        .querySelector(".sluice-stage")
        ?.shadowRoot?.querySelector<SVGPathElement>(selector);
      const toPath = path?.getScreenCTM()?.inverse();
      const has = ([x, y]: Point) =>
        path?.isPointInFill(new DOMPoint(x, y).matrixTransform(toPath));
      return inside.every(has) && !outside.some(has);
    }, covers);
  }

  /** Picks a field or flips a switch, in the menu of views. */
  async choose(name: string): Promise<void> {
    await this.page.getByTitle("What to show").click();
    await this.page.locator("#views").getByLabel(name).click();
    await this.page.keyboard.press("Escape");
  }

  /**
   * Presses, and moves between two pixels in a tenth of a second by the events' own stamps. So it
   * pushes alike on any machine. Returns a function that lets go.
   */
  async sweep(from: [number, number], to: [number, number]): Promise<() => Promise<unknown>> {
    const session = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    const send = (type: "mousePressed" | "mouseMoved" | "mouseReleased", share: number) => {
      const [x, y] = [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
      const timestamp = start + share / 10;
      return session.send("Input.dispatchMouseEvent", { type, x, y, timestamp, button: "left" });
    };
    await send("mousePressed", 0);
    for (const share of [0.25, 0.5, 0.75, 1]) await send("mouseMoved", share);
    return () => send("mouseReleased", 1);
  }

  /** A stroke at a speed that does not depend on the machine's. */
  async push(from: Point, to: Point): Promise<void> {
    const release = await this.sweep(toPixels(from), toPixels(to));
    await release();
  }

  async drag(from: Point, to: Point): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...toPixels(from));
    await mouse.down();
    await mouse.move(...toPixels(to), { steps: 4 });
    await mouse.up();
  }
}

export type OpenTab = (t: TestContext, url: string, options?: TabOptions) => Promise<Tab>;

/** A browser that the tests of one `describe` share. Each tab is a separate visitor. */
export function suiteBrowser(): OpenTab {
  let browser: Browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  return async (t, url, { prepare, allowed, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 500, height: 250 }, ...options });
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => {
      // WebGL reports a wrong call as a mere warning.
      const isError = message.type() === "error" || /INVALID_/.test(message.text());
      if (isError && !allowed?.test(message.text())) errors.push(message.text());
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    page.setDefaultTimeout(PATIENCE_MS);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    return new Tab(page);
  };
}
