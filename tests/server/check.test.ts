import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { folderWith, sluice } from "./support/program.ts";

const BARE = "kind: grid\nsize: [2, 1]\ncells: [32, 16]\n";

/** Runs `sluice check` in a folder that holds these files. */
function check(files: Record<string, string>, args: string[]) {
  return sluice(["check", ...args], { cwd: folderWith(files) });
}

describe("sluice check", () => {
  test("goes on after a bad scene, and exits with 2", async () => {
    const files = { "good.yaml": BARE, "bad.yaml": `${BARE}params: {densty: 1}\n` };
    const outcome = await check(files, ["bad.yaml", "good.yaml", "gone.yaml", "sandbox"]);
    assert.equal(outcome.status, 2);
    assert.equal(outcome.stdout, "good.yaml: ok\nsandbox: ok\n");
    assert.match(outcome.stderr, /^bad\.yaml:4:10: .*did you mean "density"\?$/m);
    assert.match(outcome.stderr, /^gone\.yaml: No such file/m);
  });

  test("warns of a likely mistake without failing", async () => {
    const files = { "a.yaml": `${BARE}objects: {p: {type: probe, point: [200, 100]}}\n` };
    const { status, stderr } = await check(files, ["a.yaml"]);
    assert.equal(status, 0);
    assert.match(stderr, /^a\.yaml: warning: objects\.p: lies outside the world/);
  });

  test("warns of what a swarm would ignore", async () => {
    const swarm = "kind: swarm\nsize: [2, 1]\ncount: 9\n";
    const files = {
      "a.yaml": `${swarm}params: {alignment: 2, life: 3}`,
      "b.yaml": `${swarm}behavior: boids\nparams: {alignment: 2, life: 3}`,
      "c.yaml": `${swarm}objects: {p: {type: attractor, point: [1, 1], transient: true}}`,
    };
    const { stderr } = await check(files, Object.keys(files));
    assert.deepEqual(stderr.match(/^.*(?=: has no effect)/gm), [
      "a.yaml: warning: params.alignment",
      "b.yaml: warning: params.life",
      "c.yaml: warning: objects.p.transient",
    ]);
  });

  test("prints the resolved scene, with its overrides", async () => {
    const { stdout } = await check({ "a.yaml": BARE }, ["a.yaml", "--print", "--set", "seed=7"]);
    const scene = JSON.parse(stdout);
    assert.deepEqual([scene.seed, scene.dye_cells, scene.params.density], [7, [32, 16], 1000]);
  });

  test("passes the scene that the guide opens with", async () => {
    const [, example = ""] = readFileSync("docs/scenes.md", "utf8").match(/```yaml(.*?)```/s) ?? [];
    const outcome = await check({ "tap.yaml": example }, ["tap.yaml"]);
    assert.deepEqual(outcome, { status: 0, stdout: "tap.yaml: ok\n", stderr: "" });
  });
});
