// Usage: node scripts/bundle-web.js BUILD_FOLDER
// Bundles web_client into BUILD_FOLDER/web, for the server to embed and to serve at /NAME. It needs
// BUILD_FOLDER/decoder.wasm. Each script and style sheet has a copy in gzip beside it.

import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const source = fileURLToPath(new URL("../web_client/", import.meta.url));
const buildFolder = resolve(process.argv[2] ?? "build");
const web = join(buildFolder, "web");
const worker = join(buildFolder, "film-worker.txt");
const stageStyle = join(buildFolder, "stage-style.txt");

const PAGES = ["app", "dashboard", "lobby"];
// These files of the client import no other, and nothing depends on their being one.
const SAFE_TO_COPY = ["generated.ts", "listeners.ts", "throttle.ts"];

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: source,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
};

/** @type {import("esbuild").BuildOptions} */
const modules = {
  ...common,
  outdir: web,
  format: "esm",
  loader: { ".html": "copy", ".svg": "copy", ".glsl": "text", ".wasm": "base64" },
  alias: {
    "decoder.wasm": join(buildFolder, "decoder.wasm"),
    "film-worker.txt": worker,
    "stage-style.txt": stageStyle,
  },
};

/**
 * Leaves an import that matches to another file of the folder.
 * @param {RegExp} filter
 * @param {string} path
 * @returns {import("esbuild").Plugin}
 */
function leaveTo(filter, path) {
  return {
    name: path,
    setup: (bundler) => bundler.onResolve({ filter }, () => ({ path, external: true })),
  };
}

/**
 * A page that bundled more of the client would have its own `SluiceError`, which no `instanceof` matches.
 * @type {import("esbuild").Plugin}
 */
const refuseSecondClient = {
  name: "one client",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\.\.\/client\// }, ({ path }) =>
      SAFE_TO_COPY.includes(basename(path))
        ? undefined
        : { errors: [{ text: "import this from client/index.ts" }] },
    ),
};

/**
 * A browser learns of a script's imports only once it has that script. So each page names them all,
 * and those for a grid too if it shows a world: the other kinds share most of them.
 * @param {import("esbuild").Metafile} metafile
 */
async function addPreloads({ outputs }) {
  const scripts = new Map(Object.entries(outputs).map(([path, each]) => [basename(path), each]));
  for (const page of PAGES) {
    const names = new Set([`${page}.js`]);
    for (const name of names) {
      for (const { path, kind } of scripts.get(name)?.imports ?? []) {
        const isGrid = scripts.get(basename(path))?.entryPoint === "stage/kinds/grid.ts";
        if (kind === "import-statement" || isGrid) names.add(basename(path));
      }
    }
    const links = [...names]
      .slice(1)
      .map((name) => `  <link rel="modulepreload" href="{{root}}${name}" />\n  `);
    const path = join(web, `${page}.html`);
    const html = await readFile(path, "utf8");
    await writeFile(path, html.replace("</head>", `${links.join("")}</head>`));
  }
}

async function bundle() {
  await build({ ...common, entryPoints: ["client/film/worker.ts"], outfile: worker });
  await build({ ...common, entryPoints: ["stage/styles/index.css"], outfile: stageStyle });
  // The library is one file, which Node can import alone, and the only copy of the client.
  await build({
    ...modules,
    entryPoints: [{ in: "element/index.ts", out: "sluice" }],
    plugins: [leaveTo(/stage\/index\.ts$/, "./stage.js")],
  });
  const { metafile } = await build({
    ...modules,
    metafile: true,
    splitting: true,
    plugins: [leaveTo(/client\/index\.ts$/, "./sluice.js"), refuseSecondClient],
    entryPoints: [
      ...PAGES.flatMap((page) =>
        ["index.html", "main.ts", "style.css"].map((file) => ({
          in: `${page}/${file}`,
          out: page,
        })),
      ),
      { in: "app/icon.svg", out: "icon" },
      { in: "stage/index.ts", out: "stage" },
      { in: "views/index.ts", out: "views" },
      { in: "views/figures/gltf.ts", out: "gltf" },
    ],
  });
  await addPreloads(metafile);
}

async function copyPosters() {
  const posters = join(source, "lobby/posters");
  for (const name of await readdir(posters)) {
    await copyFile(join(posters, name), join(web, `poster-${name}`));
  }
}

async function compress() {
  for (const name of await readdir(web)) {
    if (!/\.(js|css)$/.test(name)) continue;
    const path = join(web, name);
    await writeFile(`${path}.gz`, gzipSync(await readFile(path), { level: 9 }));
  }
}

await rm(web, { recursive: true, force: true });
await mkdir(web);
await bundle();
await copyPosters();
await compress();
