import { DepthTarget, resizable, Target, TwinTarget } from "../gl.ts";
import { Pass, Program, type Uniforms } from "../program.ts";
import particle from "../shaders/particle.glsl";
import back from "../shaders/tank/back.glsl";
import ball from "../shaders/tank/ball.glsl";
import camera from "../shaders/tank/camera.glsl";
import depths from "../shaders/tank/depths.glsl";
import front from "../shaders/tank/front.glsl";
import smooth from "../shaders/tank/smooth.glsl";
import sprite from "../shaders/tank/sprite.glsl";
import volume from "../shaders/tank/volume.glsl";
import { length } from "../vectors.ts";
import type { Shot } from "./painter.ts";

// In spacings. Each round of smoothing hides the steps between the taps of the one before.
const RADII = { front: 0.95, volume: 1.8, back: 1.2 };
const SMOOTHING_REACHES = [3.2, 2, 0.7];
// Thickness and dye vary slowly, and are drawn at this share of the canvas's width.
const COARSE = 1 / 4;
// A ray seldom crosses more layers of a shell.
const SHELL_LAYERS = 12;

/** The water as the camera sees it: the depth of its surface, its thickness and its dye. */
export class WaterSurface {
  readonly #front: Program;
  readonly #volume: Program;
  readonly #back: Program;
  readonly #smooth: Pass;
  readonly #targets;

  constructor(private readonly gl: WebGL2RenderingContext) {
    const vertex = camera + particle + sprite;
    this.#front = new Program(gl, vertex, camera + depths + ball + front, "nearest");
    this.#volume = new Program(gl, vertex, camera + ball + volume, "sum");
    this.#back = new Program(gl, vertex, camera + ball + back, "largest");
    this.#smooth = new Pass(gl, camera + depths + smooth);
    this.#targets = {
      surface: resizable((width, height) => new DepthTarget(gl, width, height, gl.RGBA8)),
      halfway: resizable((width, height) => new Target(gl, width, height, gl.RGBA8)),
      lengths: resizable((width, height) => new TwinTarget(gl, width, height)),
      backs: resizable((width, height) => new Target(gl, width, height)),
    };
  }

  /** Returns what shaders/tank/compose.glsl reads of it. */
  render({ tank, picture, cloud, showsWater }: Shot, uniforms: Uniforms): Uniforms {
    const { width, height } = this.gl.canvas;
    const coarse = [Math.ceil(COARSE * width), Math.ceil(COARSE * height)] as const;
    const surface = this.#targets.surface(width, height);
    const lengths = this.#targets.lengths(...coarse);
    const backs = this.#targets.backs(...coarse);
    const spacing = tank.spacing * picture.pointSize;
    const longest = picture.isShell ? SHELL_LAYERS * spacing : length(tank.size);
    const splat = (program: Program, target: Target, spacings: number) => {
      const radius = spacings * spacing;
      program.draw(target, cloud.particles, { ...uniforms, radius, longest, is_merging: true });
    };

    surface.clear(1);
    lengths.clear();
    backs.clear();
    if (showsWater) {
      splat(this.#front, surface, RADII.front);
      splat(this.#volume, lengths, RADII.volume);
      if (picture.isShell) splat(this.#back, backs, RADII.back);
      for (const spacings of SMOOTHING_REACHES)
        this.#smoothen(surface, spacings * spacing, uniforms);
    }
    return { surface, lengths, dyes: lengths.twin, backs, longest, is_shell: picture.isShell };
  }

  #smoothen(surface: Target, reach: number, uniforms: Uniforms): void {
    const halfway = this.#targets.halfway(surface.width, surface.height);
    this.#smooth.run(halfway, { ...uniforms, reach, source: surface, axis: [1, 0] });
    this.#smooth.run(surface, { ...uniforms, reach, source: halfway, axis: [0, 1] });
  }
}
