// A user's project: an empty folder into which the tarball of `npm pack` is installed.

import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PATIENCE_MS, temporaryFolder } from "../server/support/program.ts";

/** Resolves to what the program printed. A failure has that in its message. */
export async function run(cwd: string, [file = "", ...args]: string[], env = {}): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env }, timeout: 3 * PATIENCE_MS };
  const { stdout } = await promisify(execFile)(file, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export async function createProject(): Promise<string> {
  const { name, version, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const shelf = temporaryFolder();
  // Test files run side by side, and there is one build-npm.
  await run(".", ["flock", "package.json", "npm", "pack", "--pack-destination", shelf]);
  const tarballs = [join(shelf, `${name}-${version}.tgz`)];

  // The checkout's copies of the dependencies stand in for the registry's.
  for (const dependency of Object.keys(dependencies)) {
    const tarball = join(shelf, `${tarballs.length}.tgz`);
    await run(join("node_modules", dependency, ".."), [
      "tar",
      "-czf",
      tarball,
      dependency.replace(/.*\//, ""),
    ]);
    tarballs.push(tarball);
  }

  const project = temporaryFolder();
  writeFileSync(join(project, "package.json"), "{}");
  await run(project, ["npm", "install", "--offline", "--no-audit", "--no-fund", ...tarballs]);
  return project;
}
