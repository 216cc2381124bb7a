import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { PATIENCE_MS } from "../server/support/program.ts";
import { startServer } from "../server/support/server.ts";
import { aimedAt, blocksOf } from "./blocks.ts";

const blocks = blocksOf("README.md");

// One of them is running this test. scripts/check-packages runs them on a new system.
test("the README opens with the two scripts, and has no block that is left untried", () => {
  assert.deepEqual(
    blocks.map(({ language }) => language),
    ["sh", "js"],
  );
  const scripts = blocks[0]?.code.match(/^\S+/gm) ?? [];
  assert.deepEqual(scripts, ["scripts/run", "scripts/test"]);
  for (const script of scripts) accessSync(script, constants.X_OK);
});

test("the README's program scores a goal", async (t) => {
  const server = await startServer(t);
  // The goal also pauses the world, so the sample does not depend on the machine's speed.
  const object = (await server.get("/v1/worlds/sandbox")).json.scene.objects.goal;
  object.then.push({ op: "pause" });
  assert.equal((await server.command("sandbox", "put", { name: "goal", object })).status, 200);
  const program = `import WebSocket from "ws";\n${aimedAt(server, blocks[1]?.code ?? "")}`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--input-type=module", "--eval", program],
    { timeout: PATIENCE_MS },
  );
  assert.ok(Number(stdout.match(/^Goal! The ink there is (\S+)\n$/)?.[1]) > 0, stdout);
});
