import { createBird, createHawk } from "../figures/bird.ts";
import type { Figure } from "../figures/figure.ts";
import { createFish, createShark } from "../figures/fish.ts";
import type { Target } from "../gl.ts";
import { Program, type Uniforms } from "../program.ts";
import shade from "../shaders/swarm/figure.glsl";
import place from "../shaders/swarm/figure_place.glsl";
import shadow from "../shaders/swarm/figure_shadow.glsl";
import { LIGHT, type Shot, STAGE } from "./shot.ts";
import { Troupe } from "./troupe.ts";

const ANIMALS = {
  fish: { prey: createFish, predator: createShark },
  bird: { prey: createBird, predator: createHawk },
};

/** Paints boids and their predators, and the shadows of both. */
export class FigurePainter {
  readonly #bodies: Program;
  readonly #shadows: Program;
  readonly #prey: Troupe;
  readonly #predator: Troupe;
  #supplied?: Troupe;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    species: keyof typeof ANIMALS,
  ) {
    this.#bodies = new Program(gl, STAGE + place, LIGHT + shade, "nearest");
    this.#shadows = new Program(gl, STAGE + place, shadow, "largest");
    this.#prey = new Troupe(gl, ANIMALS[species].prey());
    this.#predator = new Troupe(gl, ANIMALS[species].predator());
  }

  paintShadows(target: Target, shot: Shot, uniforms: Uniforms): void {
    this.#paint(this.#shadows, target, shot, { ...uniforms, is_shadow: true });
  }

  paintBodies(target: Target, shot: Shot, uniforms: Uniforms): void {
    this.#paint(this.#bodies, target, shot, uniforms);
  }

  #paint(program: Program, target: Target, shot: Shot, uniforms: Uniforms): void {
    const draw = (troupe: Troupe, own: Uniforms) =>
      program.draw(target, troupe.instances, { ...uniforms, ...troupe.uniforms, ...own });
    if (shot.crowd) {
      const prey = this.#troupeOf(shot.figure);
      prey.load(shot.crowd.from, shot.crowd.to);
      draw(prey, { figure_length: shot.habitat.figureLength, is_predator: false });
    }
    for (const { stance, length } of shot.cast.predators) {
      this.#predator.load(stance, stance);
      draw(this.#predator, { figure_length: length, is_predator: true });
    }
  }

  #troupeOf(figure?: Figure): Troupe {
    if (figure !== this.#supplied?.figure) {
      this.#supplied?.destroy();
      this.#supplied = figure && new Troupe(this.gl, figure);
    }
    return this.#supplied ?? this.#prey;
  }
}
