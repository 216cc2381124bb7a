// What the tests of the page's controls share.

import assert from "node:assert/strict";
import { PATIENCE_MS } from "../server/support/program.ts";
import type { Json, Server } from "../server/support/server.ts";
import type { Tab } from "./browser.ts";
import { STILL } from "./pond.ts";

export const READY = "canvas[data-tick]";

/** An empty pond in which players may build anything. */
export const WORKSHOP = {
  ...STILL,
  objects: {},
  play: {
    types: ["obstacle", "emitter", "drain", "gate", "probe", "trigger", "fill"],
    images: true,
    max_objects: 16,
    max_radius: 0.1,
  },
};

/** Waits until the server's report of a world fits, and returns it. */
export async function reportWhen(
  server: Server,
  world: string,
  fits: (report: Json) => unknown,
): Promise<Json> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const { json } = await server.get(`/v1/worlds/${world}`);
    if (fits(json)) return json;
    assert.ok(
      Date.now() < deadline,
      `${JSON.stringify(json).slice(0, 2000)} never came to fit ${fits}`,
    );
  }
}

/** Waits until a world's objects are of these types, in any order, and returns them. */
export async function objectsWhen(server: Server, world: string, types: string[]): Promise<Json[]> {
  const list = ({ scene }: Json): Json[] => Object.values(scene.objects ?? {});
  const spell = (each: string[]) => [...each].sort().join();
  const fits = (report: Json) => spell(list(report).map(({ type }) => type)) === spell(types);
  return list(await reportWhen(server, world, fits));
}

export function press({ page }: Tab, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export function takeTool({ page }: Tab, name: string): Promise<void> {
  return page.locator("#tools").getByLabel(name, { exact: true }).check();
}
