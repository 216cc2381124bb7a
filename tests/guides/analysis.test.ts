import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { binary, folderWith, PATIENCE_MS } from "../server/support/program.ts";
import { startServer } from "../server/support/server.ts";
import { SECRET } from "../server/support/tokens.ts";
import { aimedAt, blocksOf } from "./blocks.ts";

const [setup, ...steps] = blocksOf("docs/guide-analysis.md");

// Debian's Python has the dependencies, so pip needs no network. It reads "0" as "no isolation".
const env = {
  PATH: "/usr/bin:/bin",
  PIP_NO_INDEX: "1",
  PIP_NO_BUILD_ISOLATION: "0",
  SLUICE_SECRET: SECRET,
};

test("the analyst's guide installs the package and measures the channel", async (t) => {
  assert.equal(setup?.language, "sh");
  assert.ok(steps.every(({ language }) => language === "python"));
  const server = await startServer(t);
  const program = aimedAt(server, steps.map(({ code }) => code).join("\n"));
  const cwd = folderWith({ "guide.py": program });
  cpSync("clients/python", join(cwd, "clients/python"), { recursive: true });
  mkdirSync(join(cwd, "build"));
  symlinkSync(binary, join(cwd, "build/sluice"));

  const { stdout } = await promisify(execFile)("bash", ["-ec", `${setup?.code}python guide.py`], {
    cwd,
    env: { ...env, HOME: cwd },
    timeout: 5 * PATIENCE_MS,
  });
  const figure = (pattern: RegExp) => Number(stdout.match(pattern)?.[1]);
  const passage = figure(/passage was (\S+) s/);
  assert.ok(Math.abs(passage - 3) < 0.5, stdout);
  assert.ok(figure(/arrived (\S+) s/) > 2 && figure(/arrived (\S+) s/) < passage, stdout);
  assert.equal(figure(/rock is (\S+) m\/s/), 0.5, stdout);
  assert.ok(figure(/At 0.01 .* (\d+) N/) > figure(/At 0.002 .* (\d+) N/), stdout);
  assert.ok(figure(/\n(\d+) \S+\n$/) >= 150, stdout);
  assert.equal((await server.get("/v1/worlds/channel")).status, 404);
});
