// Times the first picture of gallery worlds, from the start of the navigation, with an empty cache.

import { Server } from "../server/support/server.ts";
import { launchBrowser } from "./browser.ts";

const WORLDS = ["sandbox", "plant", "lock", "pool", "swirl", "school"];
const RUNS = 5;

/**
 * Runs in the page. Painting begins by asking whether a program has linked. Reading a pixel waits
 * until the device has really painted.
 */
function watchCanvas(): void {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, type, options) {
    const gl = getContext.call(this, type, options);
    if (!(gl instanceof WebGL2RenderingContext)) return gl;
    let beganMs = 0;
    const { getProgramParameter } = gl;
    gl.getProgramParameter = (...question) => {
      beganMs ||= performance.now();
      return getProgramParameter.apply(gl, question);
    };
    const observer = new MutationObserver(() => {
      observer.disconnect();
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      document.documentElement.dataset.pictureMs = JSON.stringify([beganMs, performance.now()]);
    });
    observer.observe(this, { attributeFilter: ["data-tick"] });
    return gl;
  } as typeof getContext;
}

/** The median, and the range. */
function describe(times: number[]): string {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `${sorted[Math.floor(RUNS / 2)]} ms (${sorted[0]} to ${sorted.at(-1)})`;
}

const server = await new Server().start();
const browser = await launchBrowser();
try {
  for (const world of process.argv.length > 2 ? process.argv.slice(2) : WORLDS) {
    const [began, painted]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage({ viewport: { width: 800, height: 450 } });
      await page.addInitScript(watchCanvas);
      await page.goto(`${server.url}/w/${world}`);
      const time = await page.locator("[data-picture-ms]").getAttribute("data-picture-ms");
      const [beganMs, paintedMs] = JSON.parse(time ?? "");
      began.push(beganMs);
      painted.push(paintedMs);
      await page.close();
    }
    console.log(
      `${world.padEnd(8)} begins to paint at ${describe(began)}, painted at ${describe(painted)}`,
    );
  }
} finally {
  await browser.close();
  await server.stop();
}
