import type { Figure } from "./figure.ts";

const MAX_BYTES = 64 * 2 ** 20;

/**
 * Bakes the first animation of a .glb, or of a .gltf with its data embedded. The reader is large, so
 * it is fetched from beside this script when it is first needed.
 */
export async function loadFigure(file: Blob): Promise<Figure> {
  if (file.size > MAX_BYTES)
    throw new Error(`cannot use this model: it is larger than ${MAX_BYTES / 2 ** 20} MiB`);
  const reader: typeof import("./gltf.ts") = await import(new URL("gltf.js", import.meta.url).href);
  return reader.bakeGltf(await file.arrayBuffer());
}
