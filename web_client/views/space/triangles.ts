import { Vertices } from "../gl.ts";
import type { Mesh } from "./meshes.ts";

/** Meshes on the device, as shaders/tank/placed.glsl reads them. */
export class Triangles {
  readonly #loaded = new Map<Mesh, Vertices>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  of(mesh: Mesh): Vertices {
    const { gl } = this;
    const { corners, normals } = mesh;
    const triangles =
      this.#loaded.get(mesh) ??
      new Vertices(gl, gl.TRIANGLES).load(
        corners.length,
        new Float32Array(corners.flat()),
        new Float32Array(normals.flat()),
      );
    this.#loaded.set(mesh, triangles);
    return triangles;
  }

  /** Forgets the meshes that none of these has. */
  keep(solids: { mesh: Mesh }[]): void {
    const used = new Set(solids.map(({ mesh }) => mesh));
    for (const [mesh, triangles] of this.#loaded) {
      if (used.has(mesh)) continue;
      triangles.destroy();
      this.#loaded.delete(mesh);
    }
  }
}
