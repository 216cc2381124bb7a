import type { Color } from "../../client/index.ts";
import { DepthTarget, resizable, Target } from "../gl.ts";
import type { Placement } from "../placement.ts";
import { Pass, Program, type Uniforms } from "../program.ts";
import particle from "../shaders/particle.glsl";
import antialias from "../shaders/tank/antialias.glsl";
import ball from "../shaders/tank/ball.glsl";
import bead from "../shaders/tank/bead.glsl";
import camera from "../shaders/tank/camera.glsl";
import compose from "../shaders/tank/compose.glsl";
import depths from "../shaders/tank/depths.glsl";
import levels from "../shaders/tank/levels.glsl";
import light from "../shaders/tank/light.glsl";
import placed from "../shaders/tank/placed.glsl";
import room from "../shaders/tank/room.glsl";
import shadow from "../shaders/tank/shadow.glsl";
import solid from "../shaders/tank/solid.glsl";
import sprite from "../shaders/tank/sprite.glsl";
import water from "../shaders/water.glsl";
import type { Camera } from "../space/camera.ts";
import type { Mesh } from "../space/meshes.ts";
import { Triangles } from "../space/triangles.ts";
import type { Painter, Shot } from "./painter.ts";
import { WaterSurface } from "./water-surface.ts";

const SHADOW_SIDE = 512;
// In spacings.
const RADII = { particle: 0.48, wall: 0.16 };

export interface Solid {
  name: string;
  mesh: Mesh;
  /** Where it is unless a picture says otherwise. */
  resting: Placement;
  paint: Color;
  isStriped: boolean;
}

/** What a 3D liquid is seen with, and among. */
export interface Surroundings {
  camera: Camera;
  solids: Solid[];
}

/** Paints a 3D liquid: first all that is opaque, and then the water over it, in screen space. */
export class TankPainter implements Painter {
  readonly #shadow: Program;
  readonly #solid: Program;
  readonly #bead: Program;
  readonly #room: Pass;
  readonly #compose: Pass;
  readonly #antialias: Pass;
  readonly #water: WaterSurface;
  readonly #shadows: DepthTarget;
  readonly #scene: (width: number, height: number) => DepthTarget;
  readonly #jagged: (width: number, height: number) => Target;
  readonly #triangles: Triangles;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly surroundings: Surroundings,
  ) {
    const lit = camera + water + levels + light;
    this.#shadow = new Program(gl, camera + placed, shadow, "nearest");
    this.#solid = new Program(gl, camera + placed, lit + solid, "nearest");
    this.#bead = new Program(gl, camera + particle + sprite, camera + ball + bead, "nearest");
    this.#room = new Pass(gl, lit + room, "nearest");
    this.#compose = new Pass(gl, camera + depths + water + levels + compose);
    this.#antialias = new Pass(gl, antialias);
    this.#triangles = new Triangles(gl);
    this.#water = new WaterSurface(gl);
    this.#shadows = new DepthTarget(gl, SHADOW_SIDE, SHADOW_SIDE, gl.R8).compareDepths();
    this.#scene = resizable((width, height) => new DepthTarget(gl, width, height));
    this.#jagged = resizable((width, height) => new Target(gl, width, height));
  }

  paint(shot: Shot): void {
    const uniforms = { ...shot.uniforms, ...this.surroundings.camera.uniforms };
    this.#triangles.keep(this.surroundings.solids);
    const scene = this.#paintOpaque(shot, uniforms);
    const jagged = this.#jagged(scene.width, scene.height);
    const surface = this.#water.render(shot, uniforms);
    this.#compose.run(jagged, { ...uniforms, ...surface, scene, scene_depths: scene.depths });
    this.#antialias.run(null, { source: jagged });
  }

  #paintOpaque(shot: Shot, uniforms: Uniforms): DepthTarget {
    const { gl } = this;
    const { tank, picture, cloud, showsWater, showsBoundary } = shot;
    this.#shadows.clear();
    this.#drawSolids(this.#shadow, this.#shadows, shot, { ...uniforms, is_from_sun: true });

    const scene = this.#scene(gl.canvas.width, gl.canvas.height);
    const lit = { ...uniforms, shadows: this.#shadows.depths, has_water: showsWater };
    scene.clear();
    this.#room.run(scene, lit);
    if (showsBoundary) {
      // The wall particles lie behind the walls and inside the solids, which must not hide them.
      gl.clear(gl.DEPTH_BUFFER_BIT);
      this.#bead.draw(scene, cloud.walls, { ...uniforms, radius: RADII.wall * tank.spacing });
    } else {
      this.#drawSolids(this.#solid, scene, shot, lit);
    }
    if (!showsWater) {
      const radius = RADII.particle * tank.spacing * picture.pointSize;
      this.#bead.draw(scene, cloud.particles, { ...uniforms, radius });
    }
    return scene;
  }

  #drawSolids(program: Program, target: Target, { placements }: Shot, uniforms: Uniforms): void {
    for (const { name, mesh, resting, paint, isStriped } of this.surroundings.solids) {
      const own = { ...(placements.get(name) ?? resting), paint, is_striped: isStriped };
      program.draw(target, this.#triangles.of(mesh), { ...uniforms, ...own });
    }
  }
}
