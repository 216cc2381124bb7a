import type { Vec3 } from "../vectors.ts";

export interface IndexedMesh {
  vertices: Vec3[];
  faces: [number, number, number][];
}

/**
 * Reads the vertices and faces of a Wavefront OBJ file, and cuts each face into a fan of triangles.
 * The server has checked the file, so whatever else it holds is passed over.
 */
export function parseObj(text: string): IndexedMesh {
  const { vertices, faces }: IndexedMesh = { vertices: [], faces: [] };
  for (const line of text.replace(/\\\r?\n/g, " ").split(/[\r\n]+/)) {
    const [keyword, ...words] = line.replace(/#.*/, "").trim().split(/\s+/);
    if (keyword === "v") vertices.push(words.slice(0, 3).map(Number) as Vec3);
    if (keyword !== "f") continue;
    // They count from 1, or back from the last vertex so far.
    const [first = 0, ...others] = words
      .map((word) => Number.parseInt(word, 10))
      .map((index) => (index < 0 ? vertices.length + index : index - 1));
    for (let i = 1; i < others.length; i++) {
      faces.push([first, others[i - 1] as number, others[i] as number]);
    }
  }
  return { vertices, faces: faces.filter((face) => face.every((index) => vertices[index])) };
}
