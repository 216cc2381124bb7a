// Usage: node scripts/check-layers.js FILE...
// Checks that includes point one way, cli → net → export → core → sim → compute, all over protocol, and
// that each library stays in the layer that wraps it.

import { readFileSync } from "node:fs";

const SIM_PUBLIC = ["sim/sim.h", "sim/scene/"];

// What the files under each path may include, beside their own layer. The first match counts.
const LAYERS = [
  ["protocol/", []],
  ["shaders/", ["protocol/codec/film/"]],
  ["sim/compute/", ["protocol/", "shaders/"]],
  ["sim/", ["protocol/", "shaders/"]],
  ["server/core/", ["protocol/", ...SIM_PUBLIC]],
  ["server/export/", ["protocol/", ...SIM_PUBLIC, "server/core/hub.h"]],
  ["server/net/", ["protocol/", ...SIM_PUBLIC, "server/core/", "server/export/"]],
  ["server/store/", ["protocol/", "server/core/store.h"]],
  [
    "server/cluster/",
    ["protocol/", "server/core/store.h", "server/core/hub.h", "server/core/remote/cluster.h"],
  ],
  ["server/", ["protocol/", ...SIM_PUBLIC]],
  ["tools/", ["protocol/", "sim/"]],
];

// The only places that may include each library's headers.
const LIBRARIES = [
  [/^(vulkan\/|volk\.h)/, ["sim/compute/vulkan/"]],
  [/^(libwebsockets|curl\/)/, ["server/net/"]],
  [/^sqlite3/, ["server/store/"]],
  [/^nats\//, ["server/cluster/"]],
  [/^uv\.h/, ["server/net/", "server/cli/", "sim/compute/cpu/"]],
];

const isUnder = (path, prefixes) => prefixes.some((prefix) => path.startsWith(prefix));

function objection(file, header) {
  const library = LIBRARIES.find(([pattern]) => pattern.test(header));
  if (library) {
    const [, places] = library;
    return isUnder(file, places) ? undefined : `it belongs in ${places.join(" or ")}`;
  }
  if (header.includes("..")) return "write includes from the repository's root";

  const isOurs = LAYERS.some(([folder]) => header.startsWith(folder));
  const layer = LAYERS.find(([folder]) => file.startsWith(folder));
  if (!layer) return "the file is in no layer of scripts/check-layers.js";
  const allowed = layer.flat();
  return isOurs && !isUnder(header, allowed) ? `it may use ${allowed.join(", ")}` : undefined;
}

for (const file of process.argv
  .slice(2)
  .filter((path) => !isUnder(path, ["tests/", "web_client/"]))) {
  for (const [index, line] of readFileSync(file, "utf8").split("\n").entries()) {
    const header = line.match(/^\s*#\s*include\s*["<](.+?)[">]/)?.[1];
    const reason = header && objection(file, header);
    if (reason) {
      console.error(`${file}:${index + 1}: cannot include ${header}: ${reason}`);
      process.exitCode = 1;
    }
  }
}
