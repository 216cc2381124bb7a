// A small animated glTF model: a flat dart whose front half is red and whose rear half is green.

import type { Json } from "../server/support/server.ts";

export type Rig = "node" | "morph" | "skin";

/** The dart is 2 long. It is this wide at the start of its cycle, and halfway through. */
export const [WIDEST, NARROWEST] = [1.6, 0.2];

const SECONDS = 3;
const FLOAT = 5126;
const UNSIGNED_SHORT = 5123;
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

// biome-ignore format: a row is a triangle
const SQUARE = [
  [-1, 0], [1, 1], [1, 0],
  [-1, 0], [-1, 1], [1, 1],
] as const;
const CORNERS = [0, -1].flatMap((rear) => SQUARE.map(([x, z]) => [(x * WIDEST) / 2, 0, rear + z]));
const COLOURS = CORNERS.map((_, i) => (i < SQUARE.length ? [1, 0, 0] : [0, 1, 0]));

class Store {
  readonly accessors: object[] = [];
  readonly bufferViews: object[] = [];
  bytes = Buffer.alloc(0);

  /** Returns the accessor's index. */
  add(type: keyof typeof WIDTHS, values: number[], componentType = FLOAT): number {
    const { buffer, byteLength } = (componentType === FLOAT ? Float32Array : Uint16Array).from(
      values,
    );
    const bufferView = this.bufferViews.length;
    const width = WIDTHS[type];
    const bound = (pick: typeof Math.min) =>
      Array.from({ length: width }, (_, axis) =>
        pick(...values.filter((_, i) => i % width === axis)),
      );
    const [min, max] = [bound(Math.min), bound(Math.max)];
    this.bufferViews.push({ buffer: 0, byteOffset: this.bytes.length, byteLength });
    this.accessors.push({
      bufferView,
      componentType,
      type,
      count: values.length / width,
      min,
      max,
    });
    this.bytes = Buffer.concat([this.bytes, new Uint8Array(buffer)]);
    return bufferView;
  }
}

export interface Model {
  document: Json;
  bytes: Buffer;
}

/** `rig` is what narrows it. An image, as a URL, replaces its colours: its left half is the front. */
export function createDart(rig: Rig, image?: string): Model {
  const store = new Store();
  const narrowing = NARROWEST / WIDEST;
  const attributes = {
    POSITION: store.add("VEC3", CORNERS.flat()),
    ...(image
      ? {
          TEXCOORD_0: store.add(
            "VEC2",
            COLOURS.flatMap(([red]) => [red ? 0.1 : 0.9, 0.5]),
          ),
        }
      : { COLOR_0: store.add("VEC3", COLOURS.flat()) }),
    ...(rig === "skin" && {
      JOINTS_0: store.add("VEC4", Array(4 * CORNERS.length).fill(0), UNSIGNED_SHORT),
      WEIGHTS_0: store.add(
        "VEC4",
        CORNERS.flatMap(() => [1, 0, 0, 0]),
      ),
    }),
  };
  const shifts = CORNERS.flatMap(([x = 0]) => [(narrowing - 1) * x, 0, 0]);
  const targets = rig === "morph" ? [{ POSITION: store.add("VEC3", shifts) }] : undefined;
  const input = store.add("SCALAR", [0, SECONDS / 2, SECONDS]);
  const output = targets
    ? store.add("SCALAR", [0, 1, 0])
    : store.add("VEC3", [1, 1, 1, narrowing, 1, 1, 1, 1, 1]);
  const target = { node: rig === "skin" ? 1 : 0, path: targets ? "weights" : "scale" };
  const { accessors, bufferViews, bytes } = store;
  const document = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: rig === "skin" ? 0 : undefined }, { name: "bone" }],
    skins: rig === "skin" ? [{ joints: [1] }] : undefined,
    meshes: [{ primitives: [{ attributes, targets, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: image && { baseColorTexture: { index: 0 } } }],
    ...(image && { textures: [{ source: 0 }], images: [{ uri: image }] }),
    animations: [{ samplers: [{ input, output }], channels: [{ sampler: 0, target }] }],
    buffers: [{ byteLength: bytes.length }],
    accessors,
    bufferViews,
  };
  return { document, bytes };
}

export function toGltf({ document, bytes }: Model): Buffer {
  const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
  return Buffer.from(JSON.stringify({ ...document, buffers: [{ uri, ...document.buffers[0] }] }));
}

export function toGlb({ document, bytes }: Model): Buffer {
  const word = (value: number) => new Uint8Array(Uint32Array.of(value).buffer);
  const chunk = (type: string, data: Buffer, filler: number) => {
    const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, filler)]);
    return Buffer.concat([word(padded.length), Buffer.from(type), padded]);
  };
  const json = chunk("JSON", Buffer.from(JSON.stringify(document)), 0x20);
  const chunks = Buffer.concat([json, chunk("BIN\0", bytes, 0)]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + chunks.length), chunks]);
}
