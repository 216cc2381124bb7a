// Fills build-npm, which is what `npm pack` packs: the client library for Node and for browsers,
// and its types. It needs the decoder and its worker from build/.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { buildSync } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const common = {
  entryPoints: ["web_client/client/index.ts"],
  bundle: true,
  packages: "external",
  format: "esm",
  target: "es2022",
  loader: { ".wasm": "base64" },
  alias: { "decoder.wasm": "./build/decoder.wasm", "film-worker.txt": "./build/film-worker.txt" },
};

rmSync("build-npm", { recursive: true, force: true });
buildSync({ ...common, outfile: "build-npm/browser.js" });
buildSync({
  ...common,
  outfile: "build-npm/node.js",
  platform: "node",
  inject: ["web_client/client/node-globals.ts"],
});
execFileSync("node_modules/.bin/tsc", ["-p", "web_client/client/tsconfig.package.json"], {
  stdio: "inherit",
});
