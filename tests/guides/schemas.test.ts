import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import { parse } from "yaml";
import { type Json, POND, suiteServer } from "../server/support/server.ts";
import { blocksOf } from "./blocks.ts";

function filesIn(folder: string, ending: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
}

/** By where they stand. A block without a `kind` is only a part of a scene. */
function scenesOfTheDocs(): [string, Json][] {
  return filesIn("docs", ".md").flatMap((page) =>
    blocksOf(page)
      .filter(({ language, code }) => language === "yaml" && /^kind:/m.test(code))
      .map(({ code }): [string, Json] => [page, parse(code)]),
  );
}

describe("the schemas", () => {
  const server = suiteServer();
  let isScene: ValidateFunction;
  const assertScene = (where: string, scene: unknown) =>
    assert.ok(isScene(scene), `${where}: ${JSON.stringify(isScene.errors?.slice(0, 4))}`);

  before(async () => {
    const schema = (await server.get("/v1/scene.schema.json")).json;
    isScene = new Ajv2020({ strictTypes: false }).compile(schema);
  });

  test("OpenAPI passes a validator, and each operation has its own name", async () => {
    const { json } = await server.get("/v1/openapi.json");
    assert.deepEqual(await new Validator().validate(json), { valid: true });
    const names = Object.values<object>(json.paths)
      .flatMap(Object.values)
      .map(({ operationId }) => operationId);
    assert.equal(new Set(names).size, names.length);
  });

  test("the scene's schema takes our scenes, as they are written and as they are resolved", async () => {
    for (const path of [
      ...filesIn("scenes", ".yaml"),
      ...filesIn("tools/validation/scenes", ".yaml"),
    ])
      assertScene(path, parse(readFileSync(path, "utf8"), { merge: true }));
    for (const { name } of (await server.get("/v1/worlds")).json.worlds)
      assertScene(name, (await server.get(`/v1/worlds/${name}`)).json.scene);
  });

  test("it and the server both take each scene of the docs", async () => {
    const scenes = scenesOfTheDocs();
    assert.ok(scenes.length >= 4);
    for (const [page, scene] of scenes) {
      assertScene(page, scene);
      await server.request("DELETE", `/v1/worlds/${await server.createWorld(scene)}`);
    }
  });

  test("it and the server both take a scene that names its schema", async () => {
    const scene = { $schema: `${server.url}/v1/scene.schema.json`, ...POND };
    assertScene("a scene with $schema", scene);
    const world = await server.createWorld(scene);
    assert.equal((await server.get(`/v1/worlds/${world}`)).json.scene.$schema, undefined);
  });

  test("it and the server both refuse common mistakes", async () => {
    const rock = { type: "obstacle", circle: { center: [1, 0.5], radius: 0.1 } };
    const mistakes = [
      { kind: "gas" },
      { cels: [8, 8] },
      { size: [1] },
      { tick_rate: 0 },
      { params: { viscosity: -1 } },
      { params: { separation: 1 } },
      { edges: { left: "shut" } },
      { objects: { "a b": rock } },
      { objects: { rock: { ...rock, type: "attractor" } } },
      { objects: { rock: { type: "obstacle" } } },
      { objects: { rock: { ...rock, point: [1, 1] } } },
      { objects: { rock: { ...rock, circle: { center: [1, 0.5] } } } },
    ];
    for (const mistake of mistakes) {
      const body = { ...POND, ...mistake };
      assert.equal(isScene(body), false, JSON.stringify(mistake));
      assert.equal((await server.request("PUT", "/v1/worlds/wrong", { body })).status, 400);
    }
  });
});
