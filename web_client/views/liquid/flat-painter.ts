import { resizable, TwinTarget } from "../gl.ts";
import { Pass, Program } from "../program.ts";
import disc from "../shaders/flat/disc.glsl";
import splat from "../shaders/flat/splat.glsl";
import sprite from "../shaders/flat/sprite.glsl";
import surface from "../shaders/flat/surface.glsl";
import particle from "../shaders/particle.glsl";
import water from "../shaders/water.glsl";
import type { Painter, Shot } from "./painter.ts";

// In spacings.
const RADII = { splat: 2.2, particle: 0.46, wall: 0.28 };
const EXPOSURE_SECONDS = 0.025;
const TEXELS_PER_SPACING = 5;

/** Paints a 2D liquid: its particles are summed, and the surface is a contour of the sum. */
export class FlatPainter implements Painter {
  readonly #splat: Program;
  readonly #disc: Program;
  readonly #surface: Pass;
  readonly #sums: (width: number, height: number) => TwinTarget;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#splat = new Program(gl, particle + sprite, splat, "sum");
    this.#disc = new Program(gl, particle + sprite, disc, "over");
    this.#surface = new Pass(gl, water + surface);
    this.#sums = resizable((width, height) => new TwinTarget(gl, width, height));
  }

  paint({ tank, picture, cloud, showsWater, showsBoundary, ...shot }: Shot): void {
    const spacing = tank.spacing * picture.pointSize;
    const uniforms = { ...shot.uniforms, tank: tank.size.slice(0, 2) };
    const { width, height } = this.gl.canvas;
    const share = Math.min((TEXELS_PER_SPACING * tank.size[0]) / spacing / width, 1);
    const sums = this.#sums(Math.ceil(share * width), Math.ceil(share * height));
    sums.clear();
    if (showsWater) {
      const { tick, before } = picture;
      const smear = before ? (EXPOSURE_SECONDS * tank.tickRate) / (tick - before.tick || 1) : 0;
      const radius = RADII.splat * spacing;
      this.#splat.draw(sums, cloud.particles, { ...uniforms, radius, smear });
    }
    this.#surface.run(null, { ...uniforms, sums, dyes: sums.twin });
    if (!showsWater) {
      this.#disc.draw(null, cloud.particles, { ...uniforms, radius: RADII.particle * spacing });
    }
    if (showsBoundary) {
      this.#disc.draw(null, cloud.walls, { ...uniforms, radius: RADII.wall * tank.spacing });
    }
  }
}
