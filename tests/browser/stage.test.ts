import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Request } from "playwright-core";
import type { Point } from "../../web_client/client/index.ts";
import type { SluiceView } from "../../web_client/element/index.ts";
import type { Json } from "../server/support/server.ts";
import { loseAndRestore, suiteBrowser } from "./browser.ts";
import { STILL } from "./pond.ts";
import { hasRed, isClear, type Pixel, shows, suiteSite } from "./site.ts";

const RED = [1, 0, 0];
const LOW = { box: { min: [0, 0], max: [2, 0.4] } };
const POST = { type: "obstacle", circle: { center: [0.5, 0.7], radius: 0.1 } };
const GRID = { ...STILL, objects: { ink: { type: "fill", ...LOW, dye: RED }, post: POST } };
const LIQUID = { kind: "liquid", size: [2, 1], spacing: 0.05 };
const PIPE = {
  line: {
    points: [
      [0.2, 0.2],
      [1.8, 0.2],
    ],
    width: 0.2,
  },
};
const SWARM = { kind: "swarm", cells: [64, 32], count: 2000, look: { glow: 0 } };
const sun = (center: number[]) => ({
  type: "attractor",
  strength: 1,
  circle: { center, radius: 0.1 },
});

/** Each covers the point given, and leaves the top left corner empty. */
const KINDS: Record<string, [scene: Json, covered: Point]> = {
  "a grid": [GRID, [1, 0.2]],
  pipes: [
    { kind: "pipes", size: [2, 1], cells: [64, 32], objects: { main: { type: "pipe", ...PIPE } } },
    [1, 0.2],
  ],
  "a liquid": [{ ...LIQUID, objects: { water: { type: "fill", ...LOW } } }, [1, 0.2]],
  "a swarm": [{ ...SWARM, size: [2, 1], objects: { sun: sun([1, 0.2]) } }, [1, 0.2]],
  "a liquid in 3D": [
    {
      ...LIQUID,
      size: [2, 1, 1],
      spacing: 0.1,
      objects: { water: { type: "fill", box: { min: [0, 0, 0], max: [2, 0.4, 1] } } },
    },
    [1, 0.5],
  ],
};

/** Runs in the page. Only the extension that loses a context is left. */
function hideExtensions(): void {
  const { prototype } = WebGL2RenderingContext;
  const getExtension: (name: string) => Json = prototype.getExtension;
  prototype.getExtension = function (this: WebGL2RenderingContext, name: string) {
    return name === "WEBGL_lose_context" ? getExtension.call(this, name) : null;
  };
}

/** Runs in the page. Shows a second field on a view's client, and then ends that. */
async function addStage({ client, stage: first }: SluiceView, url: string) {
  const { Stage } = await import(`${url}/stage.js`);
  const ending = new AbortController();
  const box = document.querySelector("div.half") as HTMLElement;
  box.style.height = "100px";
  const second = new Stage(box, client, { signal: ending.signal, field: "solid" });
  await second.next("paint");
  const fields = new Set<string>();
  client?.on("cells", ({ field }) => fields.add(field));
  client?.subscribe({ summary: 1 });
  await client?.next("cells", () => fields.size === 2);
  const readings = [second.valueAt([0.5, 0.7]), first?.valueAt([1, 0.2])];
  const { marks } = second.legend.colours;
  ending.abort();
  return { readings, marks, left: box.childElementCount };
}

/** Runs in the page. */
async function readSnapshot({ stage }: SluiceView): Promise<Pixel[]> {
  const image = await createImageBitmap((await stage?.snapshot()) as Blob);
  const copy = new OffscreenCanvas(200, 100).getContext("2d") as OffscreenCanvasRenderingContext2D;
  copy.drawImage(image, 0, 0, 200, 100);
  const at = (left: number, top: number) => [...copy.getImageData(left, top, 1, 1).data] as Pixel;
  return [at(100, 80), at(50, 30)];
}

describe("a stage", () => {
  const open = suiteBrowser();
  const site = suiteSite();
  const { server } = site;

  for (const [kind, [scene, covered]] of Object.entries(KINDS)) {
    test(`${kind} is see-through, needs no extension, outlives its context and is light`, async (t) => {
      const world = await server.createWorld(scene);
      const { page } = await open(t, "about:blank", { prepare: hideExtensions });
      const requests: Request[] = [];
      page.on("request", (request) => requests.push(request));
      await page.goto(site.page(site.view(world, 'class="half" transparent')));
      const view = page.locator("sluice-view");
      await shows(view, covered, ([, , , alpha]) => alpha > 100);
      await shows(view, [0.02, 0.98], isClear);
      await view.locator("canvas").evaluate(loseAndRestore);
      await shows(view, covered, ([, , , alpha]) => alpha > 100);

      const fetched = requests.filter(
        (each) => !/^blob:/.test(each.url()) && !each.url().startsWith(site.url),
      );
      assert.ok(fetched.every((each) => each.url().startsWith(server.url)));
      const isDeep = scene.size.length === 3;
      assert.equal(
        fetched.some((each) => /space/.test(each.url())),
        isDeep,
      );
      const sizes = await Promise.all(fetched.map((each) => each.sizes()));
      const bytes = sizes.reduce((sum, each) => sum + each.responseBodySize, 0);
      t.diagnostic(`${bytes} bytes in ${fetched.length} requests`);
      assert.ok(bytes > 10_000 && bytes <= 200_000);
    });
  }

  test("two share a client, each with its own field, values and legend", async (t) => {
    const view = site.view(await server.createWorld(GRID), 'class="half"');
    const tab = await open(t, site.page(`${view}<div class="half"></div>`));
    await tab.sees("canvas[data-tick]");
    const first = tab.page.locator("sluice-view");
    const { readings, marks, left } = await first.evaluate(addStage, server.url);
    const rounded = readings.map(({ label, values }) => [
      label,
      ...values.map((v: number) => Math.round(v) + 0),
    ]);
    assert.deepEqual(rounded, [
      ["Solid", 1],
      ["Dye", 1, 0, 0],
    ]);
    assert.deepEqual([marks, left], [["fluid", "", "solid"], 0]);

    const [dye, post] = await first.evaluate(readSnapshot);
    assert.ok(dye && hasRed(dye));
    assert.deepEqual(post, [0x1c, 0x23, 0x40, 255]);
  });

  test("it reads a liquid's nearest particle, and a swarm's density", async (t) => {
    const water = { type: "fill", ...LOW, velocity: [0.3, 0.4] };
    const liquid = await server.createWorld({ ...LIQUID, objects: { water } });
    const swarm = await server.createWorld({ ...SWARM, size: [2, 1], count: 100_000 });
    const views =
      site.view(liquid, 'class="half" field="speed"') +
      site.view(swarm, 'class="half" field="density"');
    const { page } = await open(t, site.page(views));
    async function read(index: number, at: Point): Promise<Json> {
      const view = page.locator("sluice-view").nth(index);
      await view.locator("canvas[data-tick]").waitFor();
      return view.evaluate(({ stage }: SluiceView, at) => stage?.valueAt(at), at);
    }
    const [wet, dry, crowd] = [
      await read(0, [1, 0.2]),
      await read(0, [1, 0.9]),
      await read(1, [1, 0.5]),
    ];
    assert.ok(wet.unit === "m/s" && Math.abs(wet.values[0] - 0.5) < 0.05, JSON.stringify(wet));
    assert.equal(dry, undefined);
    assert.ok(Math.abs(crowd.values[0] - 1) < 0.2, JSON.stringify(crowd));
  });

  test("an added tool gets presses as points of the world", async (t) => {
    const { page } = await open(
      t,
      site.page(site.view(await server.createWorld(GRID), 'class="half"')),
    );
    const view = page.locator("sluice-view");
    await shows(view, [1, 0.2], hasRed);
    await view.evaluate(({ stage }: SluiceView) => {
      const use = ({ at }: Json) => ({
        begin: () => [{ op: "dye", at, radius: 0.1, dye: [1, 0, 0] } as Json],
        move: () => [],
      });
      const tool = { label: "Dot", hint: "Press for a dot", op: "dye", use } as const;
      stage?.addTool(tool);
      stage?.chooseTool(tool);
    });
    await view.click({ position: { x: 150, y: 20 } });
    await shows(view, [1.5, 0.8], hasRed);
  });
});
