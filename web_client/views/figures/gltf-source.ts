// Gives three.js the parts of a glTF file, from that file alone. Its own way is to fetch them, even
// those that are embedded, which a page's content security policy forbids.

import { DataTexture, type Texture } from "three";
import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { readDataUrl } from "../data-url.ts";

const MAX_NODES = 2048;
const MAX_ELEMENTS = 1 << 22;
// Only the colour at each vertex is kept, so a texture is first averaged down to this many a side.
const TEXTURE_SIDE = 128;

interface Document {
  nodes?: { children?: number[] }[];
  accessors?: { count: number }[];
  buffers?: { uri?: string }[];
  bufferViews?: { buffer: number; byteOffset?: number; byteLength: number }[];
  images?: { uri?: string; bufferView?: number }[];
  textures?: { source?: number }[];
}

function checkTree({ nodes = [] }: Document): void {
  if (nodes.length > MAX_NODES)
    throw new Error(`it has ${nodes.length} nodes, and the limit is ${MAX_NODES}`);
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if (parents.has(child)) throw new Error(`node ${child} has two parents`);
      for (let up: number | undefined = parent; up !== undefined; up = parents.get(up))
        if (up === child) throw new Error(`node ${child} is its own ancestor`);
      parents.set(child, parent);
    }
  });
}

function checkData({ accessors = [], buffers = [], images = [] }: Document): void {
  const elements = accessors.reduce((sum, { count }) => sum + Math.abs(count), 0);
  if (elements > MAX_ELEMENTS)
    throw new Error(`its accessors have ${elements} elements, and the limit is ${MAX_ELEMENTS}`);
  for (const { uri } of [...buffers, ...images]) {
    if (uri !== undefined && !uri.startsWith("data:"))
      throw new Error(`it needs another file, "${uri.slice(0, 80)}". Export it as one .glb`);
  }
}

export class EmbeddedSource implements GLTFLoaderPlugin {
  readonly name = "embedded_source";
  readonly #document: Document;
  readonly #buffers = new Map<number, Uint8Array>();

  constructor(private readonly parser: GLTFParser) {
    this.#document = parser.json;
    checkTree(this.#document);
    checkData(this.#document);
  }

  async loadBufferView(index: number): Promise<ArrayBuffer> {
    const view = this.#document.bufferViews?.[index];
    if (!view) throw new Error(`it has no buffer view ${index}`);
    const { buffer, byteOffset = 0, byteLength } = view;
    const bytes = (await this.#buffer(buffer)).slice(byteOffset, byteOffset + byteLength);
    if (bytes.length !== byteLength) throw new Error(`buffer ${buffer} is cut short`);
    return bytes.buffer;
  }

  async loadTexture(index: number): Promise<Texture> {
    const { textures, images } = this.#document;
    const image = images?.[textures?.[index]?.source ?? -1];
    if (!image) throw new Error(`texture ${index} has no PNG or JPEG image`);
    const bytes = image.uri
      ? new Uint8Array(readDataUrl(image.uri))
      : await this.loadBufferView(image.bufferView ?? -1);
    const size = { resizeWidth: TEXTURE_SIDE, resizeHeight: TEXTURE_SIDE };
    const bitmap = await createImageBitmap(new Blob([bytes]), { ...size, resizeQuality: "high" });
    const context = new OffscreenCanvas(TEXTURE_SIDE, TEXTURE_SIDE).getContext("2d");
    context?.drawImage(bitmap, 0, 0);
    bitmap.close();
    const pixels = context?.getImageData(0, 0, TEXTURE_SIDE, TEXTURE_SIDE).data;
    return new DataTexture(pixels, TEXTURE_SIDE, TEXTURE_SIDE);
  }

  async #buffer(index: number): Promise<Uint8Array> {
    const buffer = this.#document.buffers?.[index];
    if (!buffer) throw new Error(`it has no buffer ${index}`);
    const bytes =
      this.#buffers.get(index) ??
      (buffer.uri ? readDataUrl(buffer.uri) : new Uint8Array(await this.parser.loadBuffer(index)));
    this.#buffers.set(index, bytes);
    return bytes;
  }
}
