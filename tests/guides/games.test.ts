// docs/guide-games.md, block by block, and the example game that it ends with.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { suiteBrowser } from "../browser/browser.ts";
import { Program } from "../server/support/program.ts";
import { suiteServer } from "../server/support/server.ts";
import { SECRET } from "../server/support/tokens.ts";
import { aimedAt, blocksOf } from "./blocks.ts";
import { createProject, run } from "./project.ts";

const blocks = blocksOf("docs/guide-games.md");
const [start, install, node, runNode, csharp, runCsharp, runGame] = blocks.map(({ code }) => code);
const env = { SLUICE: process.cwd(), SLUICE_SECRET: SECRET };

describe("the guide for games", () => {
  const server = suiteServer();
  const open = suiteBrowser();
  let project = "";

  before(async () => {
    project = await createProject();
  });

  const save = (name: string, code = "") =>
    writeFileSync(join(project, name), aimedAt(server, code));
  const shell = (script = "") => run(project, ["bash", "-ec", script], env);

  // createProject and suiteServer do what the first two blocks do, offline and on a free port.
  test("has no block that is left untried", async () => {
    assert.equal(blocks.map(({ language }) => language).join(), "sh,sh,js,sh,csharp,sh,sh");
    const [pack, exports, serve] = start?.split("\n") ?? [];
    assert.deepEqual([pack, serve], ["npm pack", "build/sluice serve &"]);
    await run(".", ["bash", "-ec", `${exports}; "$SLUICE"/build/sluice token --role view`]);
    assert.match(install ?? "", /^npm init -y\nnpm install \S+\/sluice-\*\.tgz\n$/);
  });

  test("scores a goal from Node, and again from C#", async () => {
    save("match.mjs", node);
    const printed = await shell(runNode);
    assert.ok(Number(printed.match(/^Goal after \S+ s, with ink (\S+)$/m)?.[1]) >= 0.1, printed);
    const token = printed.match(/#token=(\S+)/)?.[1];
    assert.equal((await server.get("/v1/caller", { token })).json.player, "ada");

    save("Match.cs", csharp);
    const report = await shell(runCsharp);
    const [, ink, speed] = report.match(/^Goal with ink (\S+)\. The river runs at (\S+) m/m) ?? [];
    assert.ok(Number(ink) >= 0.1 && Number(speed) > 0.5, report);
    assert.equal((await server.get("/v1/worlds/match")).json.scene.objects.hero.position[1], 0.2);
    await server.request("DELETE", "/v1/worlds/match");
  });

  test("has a first program in the manual that runs too", async () => {
    save("manual.mjs", blocksOf("docs/clients.md")[0]?.code);
    assert.match(await shell("node manual.mjs"), /^goal at tick \d+\n\d+ \d+ Float32Array/);
  });

  test("plays a round of Turf to its end", async (t) => {
    const game = new Program([], {
      wrap: () => ["bash", "-ec", runGame?.replace(/^node/m, "exec node") ?? ""],
      cwd: project,
      env: { ...env, SLUICE_URL: server.url, PORT: "0", ROUND_SECONDS: "600" },
    });
    t.after(() => game.child.kill("SIGKILL"));
    const [, url = ""] = await game.prints(/^Play at (\S+)$/m);
    const objects = async () => (await server.get("/v1/worlds/turf")).json.scene.objects;

    async function play(name: string) {
      const tab = await open(t, url, { viewport: { width: 480, height: 400 } });
      await tab.page.getByLabel("Your name").fill(name);
      await tab.page.keyboard.press("Enter");
      return tab;
    }

    const name = "<i>Zoë</i>";
    const red = await play(name);
    await red.sees(`.red :text-is("${name}")`);
    await (await play(name)).reads("That name is taken");
    const blue = await play("Bo");
    await red.sees(".blue :text-is('Bo')");
    await red.page.locator("sluice-view canvas").waitFor();

    // Only Blue runs.
    await blue.page.locator("sluice-view canvas").waitFor();
    const score = () => blue.page.locator(".blue b").textContent();
    for (let x = 100; Number.parseFloat((await score()) ?? "") < 1; x = 301 - x)
      await blue.page.locator("sluice-view").hover({ position: { x, y: 40 } });
    const characters = await objects();
    assert.equal(characters["character-1"].position, undefined);
    assert.ok(characters["character-2"].position[0] < 2.8);

    // The round is cut short, and the next is held back until the result has been read.
    const set = (name: string, values: object) => server.command("turf", "set", { name, values });
    await set("next_round", { below: -600 });
    await set("round", { input: 0 });
    await red.reads("The round goes to blue");
    await set("next_round", { below: 0 });
    await red.page.getByText(/^\d+ s$/).waitFor();
    await blue.page.close();
    await red.seesNo(".blue :text-is('Bo')");

    for (const headers of [{ host: "game.example" }, { "sec-fetch-site": "cross-site" }]) {
      const status = await new Promise((done) =>
        get(`${url}play?name=Eve`, { headers }, (response) => done(response.resume().statusCode)),
      );
      assert.equal(status, 403);
    }

    await red.page.close();
    game.child.kill("SIGINT");
    assert.deepEqual([(await game.outcome()).status, game.stderr], [0, ""]);
    assert.equal((await server.get("/v1/worlds/turf")).status, 404);
  });
});
