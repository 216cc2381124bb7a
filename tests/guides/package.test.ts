// The npm package, as a user gets it.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { before, describe, test } from "node:test";
import { buildSync } from "esbuild";
import { launchBrowser } from "../browser/browser.ts";
import { suiteServer } from "../server/support/server.ts";
import { SECRET } from "../server/support/tokens.ts";
import { createProject, run } from "./project.ts";

const OUTCOME = {
  player: "Zoë",
  trigger: "goal",
  isDated: true,
  inks: ["1.0", "1.0"],
  ending: "not_found",
};

describe("the npm package", () => {
  const server = suiteServer();
  let project = "";

  before(async () => {
    project = await createProject();
    copyFileSync("tests/guides/consumer/round.ts", join(project, "round.mts"));
  });

  async function compile(compilerOptions: object): Promise<void> {
    const options = { strict: true, target: "es2022", ...compilerOptions };
    const config = { compilerOptions: options, files: ["round.mts"] };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify(config));
    await run(project, [resolve("node_modules/.bin/tsc")]);
  }

  test("holds the library, its types and its manual, and nothing else", async () => {
    const listing = await run(join(project, "node_modules/sluice"), ["find", "-type", "f"]);
    const others = listing.split("\n").filter((path) => path && !/types\/.*\.d\.ts$/.test(path));
    assert.deepEqual(others.sort(), [
      "./README.md",
      "./build-npm/browser.js",
      "./build-npm/node.js",
      "./docs/clients.md",
      "./package.json",
    ]);
  });

  test("is typed without a DOM, and plays a round in Node", async () => {
    const typeRoots = [resolve("node_modules/@types")];
    await compile({ module: "nodenext", lib: ["es2022"], types: ["node"], typeRoots });
    const main = `import { playRound } from "./round.mjs";
      console.log(JSON.stringify(await playRound(...process.argv.slice(2))));`;
    writeFileSync(join(project, "main.mjs"), main);
    const printed = await run(project, [process.execPath, "main.mjs", server.url, SECRET, "node"]);
    assert.deepEqual(JSON.parse(printed), OUTCOME);
  });

  test("is typed without Node, and plays a round in a browser once bundled", async (t) => {
    await compile({ module: "esnext", moduleResolution: "bundler", types: [], noEmit: true });
    const { outputFiles } = buildSync({
      entryPoints: [join(project, "round.mts")],
      bundle: true,
      globalName: "game",
      write: false,
    });
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${server.url}/healthz`);
    const call = `game.playRound(...${JSON.stringify([server.url, SECRET, "browser"])})`;
    assert.deepEqual(await page.evaluate(`${outputFiles[0]?.text};${call}`), OUTCOME);
  });
});
