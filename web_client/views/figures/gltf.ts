// Bakes a glTF model into a figure. It is served as /gltf.js, since it holds three.js.

import {
  AnimationMixer,
  Color,
  type DataTexture,
  Mesh,
  type MeshStandardMaterial,
  SRGBColorSpace,
  Vector2,
  Vector3,
} from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Vec3 } from "../vectors.ts";
import { bake, type Figure, type Skin } from "./figure.ts";
import { EmbeddedSource } from "./gltf-source.ts";

const LIMITS = { vertices: 50_000, triangles: 100_000 };

const vertexCount = (mesh: Mesh) => mesh.geometry.getAttribute("position")?.count ?? 0;
const triangleCount = (mesh: Mesh) =>
  Math.floor((mesh.geometry.index?.count ?? vertexCount(mesh)) / 3);

function eachVertex<T>(mesh: Mesh, read: (vertex: number) => T): T[] {
  return Array.from({ length: vertexCount(mesh) }, (_, vertex) => read(vertex));
}

function findMeshes({ scene }: GLTF): Mesh[] {
  const meshes: Mesh[] = [];
  scene?.traverse((node) => {
    if (node instanceof Mesh && vertexCount(node) > 0) meshes.push(node);
  });
  const total = (count: (mesh: Mesh) => number) => meshes.reduce((sum, m) => sum + count(m), 0);
  const counts = { vertices: total(vertexCount), triangles: total(triangleCount) };
  if (counts.triangles === 0) throw new Error("its scene has no triangles");
  for (const part of ["vertices", "triangles"] as const) {
    if (counts[part] > LIMITS[part])
      throw new Error(`it has ${counts[part]} ${part}, and the limit is ${LIMITS[part]}`);
  }
  return meshes;
}

function texelAt(map: DataTexture, place: Vector2): Color {
  const { data, width, height } = map.image;
  map.updateMatrix();
  const { x, y } = place.applyMatrix3(map.matrix);
  const wrap = (share: number, side: number) =>
    share === 1 ? side - 1 : Math.floor((share - Math.floor(share)) * side);
  const first = 4 * (wrap(y, height) * width + wrap(x, width));
  const channel = (i: number) => (data?.[first + i] ?? 255) / 255;
  return new Color().setRGB(channel(0), channel(1), channel(2), SRGBColorSpace);
}

/** The material's base colour, times its texture and the vertex's own colour. */
function coloursOf(mesh: Mesh): number[] {
  const { color, map } = mesh.material as MeshStandardMaterial;
  const own = mesh.geometry.getAttribute("color");
  const places = mesh.geometry.getAttribute(map?.channel ? `uv${map.channel}` : "uv");
  return eachVertex(mesh, (vertex) => {
    const colour = color.clone();
    if (own) colour.multiply(new Color().fromBufferAttribute(own, vertex));
    if (map && places) {
      const place = new Vector2(places.getX(vertex), places.getY(vertex));
      colour.multiply(texelAt(map as DataTexture, place));
    }
    return colour.toArray();
  }).flat();
}

function skinOf(meshes: Mesh[]): Skin {
  const corners: number[] = [];
  let first = 0;
  for (const mesh of meshes) {
    for (let corner = 0; corner < 3 * triangleCount(mesh); corner++) {
      const vertex = mesh.geometry.index?.getX(corner) ?? corner;
      if (!Number.isInteger(vertex) || vertex < 0 || vertex >= vertexCount(mesh))
        throw new Error(`a triangle uses vertex ${vertex} of a mesh with ${vertexCount(mesh)}`);
      corners.push(first + vertex);
    }
    first += vertexCount(mesh);
  }
  return {
    colours: new Float32Array(meshes.flatMap(coloursOf)),
    corners: new Uint32Array(corners),
  };
}

function bakeModel(model: GLTF): Figure {
  const meshes = findMeshes(model);
  const [clip] = model.animations;
  const mixer = new AnimationMixer(model.scene);
  if (clip) mixer.clipAction(clip).play();
  const place = new Vector3();
  const positionsOf = (mesh: Mesh) =>
    eachVertex(mesh, (vertex): Vec3 => {
      return mesh.getVertexPosition(vertex, place).applyMatrix4(mesh.matrixWorld).toArray();
    });
  return bake(skinOf(meshes), (phase) => {
    mixer.setTime(phase * (clip?.duration ?? 0));
    model.scene.updateMatrixWorld(true);
    return meshes.flatMap(positionsOf);
  });
}

function explain(error: unknown): string {
  if (error instanceof SyntaxError) return "it is neither a .glb nor a .gltf";
  const { message } = error as Error;
  if (/DRACO|Meshopt|KTX2/.test(message)) return "it is compressed. Export it without compression";
  const cause = message.replace("THREE.GLTFLoader: ", "");
  return error instanceof TypeError || error instanceof RangeError
    ? `it is damaged (${cause})`
    : cause;
}

/** Its first animation is one cycle, whether that moves nodes, skins or morph targets. */
export async function bakeGltf(file: ArrayBuffer): Promise<Figure> {
  try {
    const loader = new GLTFLoader().register((parser) => new EmbeddedSource(parser));
    return bakeModel(await loader.parseAsync(file, ""));
  } catch (error) {
    throw new Error(`cannot use this model: ${explain(error)}`, { cause: error });
  }
}
