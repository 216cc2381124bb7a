// Another site, whose pages embed views of a server's worlds.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, before } from "node:test";
import type { Locator } from "playwright-core";
import type { Point } from "../../web_client/client/index.ts";
import { PATIENCE_MS } from "../server/support/program.ts";
import { Server } from "../server/support/server.ts";

const STYLE = `
  body { margin: 0; background: white; }
  .half { display: inline-block; width: 200px; margin: 20px; }
  .cover, .link { position: fixed; inset: 0; }
  .gap { height: 3000px; }
`;

/** The policy that docs/embedding.md gives. */
export function strictPolicy(server: string): string {
  const sockets = server.replace("http", "ws");
  return [
    "default-src 'none'",
    "style-src 'self'",
    "img-src 'self'",
    `script-src ${server} 'wasm-unsafe-eval'`,
    `connect-src ${server} ${sockets}`,
    "worker-src blob:",
  ].join("; ");
}

export class Site {
  url = "";
  /** It allows the site by `--origin`. */
  readonly server = new Server();
  readonly #pages = new Map<string, { html: string; policy: string }>();
  readonly #listener = createServer(({ url = "" }, response) => {
    const { html, policy } = this.#pages.get(url) ?? { html: STYLE, policy: "" };
    const type = policy ? "text/html" : "text/css";
    response.writeHead(200, { "content-type": type, "content-security-policy": policy }).end(html);
  });

  /** Returns the address of a new page that loads /sluice.js from `root`. */
  page(body: string, { root = this.server.url, policy = strictPolicy(root) } = {}): string {
    const path = `/${this.#pages.size}`;
    const head = `<link rel="stylesheet" href="/site.css"><script type="module" src="${root}/sluice.js"></script>`;
    this.#pages.set(path, { html: `<!doctype html>${head}${body}`, policy });
    return this.url + path;
  }

  /** The tag of a view, with a player's token. */
  view(world: string, attributes = ""): string {
    const token = this.server.token("play");
    return `<sluice-view world="${world}" token="${token}" ${attributes}></sluice-view>`;
  }

  async start(): Promise<void> {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#listener.address() as AddressInfo).port}`;
    await this.server.start({ args: ["--origin", this.url] });
  }

  async stop(): Promise<void> {
    this.#listener.close();
    this.#listener.closeAllConnections();
    await this.server.stop();
  }
}

/** A site and its server, which the tests of one `describe` share. */
export function suiteSite(): Site {
  const site = new Site();
  before(() => site.start());
  after(() => site.stop());
  return site;
}

export type Pixel = [r: number, g: number, b: number, a: number];

/** Runs in the page. */
async function readPixel(canvas: HTMLCanvasElement, [across, up]: Point): Promise<Pixel> {
  await new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  copy.drawImage(canvas, -Math.round(across * canvas.width), -Math.round((1 - up) * canvas.height));
  return [...copy.getImageData(0, 0, 1, 1).data] as Pixel;
}

/** Waits until a view's canvas, at a point of a world of 2 m by 1 m, has a pixel that fits. */
export async function shows(view: Locator, [x, y]: Point, fits: (pixel: Pixel) => boolean) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const pixel = await view.locator("canvas[data-tick]").evaluate(readPixel, [x / 2, y] as Point);
    if (fits(pixel)) return;
    assert.ok(Date.now() < deadline, `[${pixel}] at [${x}, ${y}] never came to fit ${fits}`);
  }
}

export const hasRed = ([r, g, b, a]: Pixel) => a > 100 && r > 100 && r > 1.4 * Math.max(g, b);
export const isClear = (pixel: Pixel) => pixel[3] === 0;
