// Runs the node:test files in the given folders, or the given files: `npm test -- tests/server`.
// Node 18 cannot load TypeScript, so each file is first bundled into build-node/. Tests run from
// the repository's root. Arguments that start with `--` go to Node.

import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buildSync } from "esbuild";

function testFiles(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => name.endsWith(".test.ts"))
    .map((name) => join(path, name));
}

const args = process.argv.slice(2);
const flags = args.filter((arg) => arg.startsWith("--"));
const entryPoints = args.filter((arg) => !arg.startsWith("--")).flatMap(testFiles);
if (entryPoints.length === 0) {
  console.error("Found no tests. Name a folder or a file: npm test -- tests/client");
  process.exit(2);
}

const buildFolder = dirname(process.env.SLUICE_BINARY ?? "build/sluice");
const { metafile } = buildSync({
  entryPoints,
  outdir: "build-node",
  outbase: "tests",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
  metafile: true,
  loader: { ".wasm": "base64" },
  alias: {
    "decoder.wasm": resolve(buildFolder, "decoder.wasm"),
    "film-worker.txt": resolve(buildFolder, "film-worker.txt"),
  },
});

const { status } = spawnSync(
  process.execPath,
  [
    "--enable-source-maps",
    "--test",
    "--test-reporter=spec",
    ...flags,
    ...Object.keys(metafile.outputs),
  ],
  { stdio: "inherit" },
);
process.exit(status ?? 1);
