import type { Cells } from "../../client/index.ts";
import { Developer } from "../developer.ts";
import { resizable, Target, Vertices } from "../gl.ts";
import { Glow } from "../glow.ts";
import { Pass, Program, type Uniforms } from "../program.ts";
import { Ramp } from "../ramp.ts";
import backdrop from "../shaders/swarm/backdrop.glsl";
import beacon from "../shaders/swarm/beacon.glsl";
import beaconPlace from "../shaders/swarm/beacon_place.glsl";
import compose from "../shaders/swarm/compose.glsl";
import gather from "../shaders/swarm/gather.glsl";
import layers from "../shaders/swarm/layers.glsl";
import solid from "../shaders/swarm/solid.glsl";
import spark from "../shaders/swarm/spark.glsl";
import sparkPlace from "../shaders/swarm/spark_place.glsl";
import placed from "../shaders/tank/placed.glsl";
import { SmoothTarget } from "../smooth-target.ts";
import { Triangles } from "../space/triangles.ts";
import type { Crowd } from "./crowd.ts";
import { FigurePainter } from "./figure-painter.ts";
import { LIGHT, type Shot, STAGE } from "./shot.ts";

// The ripples' clock starts over after this long, since a float would lose their small steps.
const CLOCK_SECONDS = 3600;
// Shadows and the glow's source have this many times fewer pixels along a side, which softens them.
const COARSENESS = { shadows: 2, gathered: 3 };

/**
 * Paints a swarm: the backdrop with the density map, then what is opaque, then sparks, which add
 * their light, and last the glow. It owns what lives in a context, so it is lost along with that.
 */
export class SwarmPainter {
  readonly #backdrop: Pass;
  readonly #gather: Pass;
  readonly #compose: Pass;
  readonly #solid: Program;
  readonly #spark: Program;
  readonly #beacon: Program;
  readonly #glow: Glow;
  readonly #ramp: Ramp;
  readonly #developer: Developer;
  readonly #triangles: Triangles;
  readonly #particles: Vertices;
  readonly #beacons: Vertices;
  readonly #figures: { fish?: FigurePainter; bird?: FigurePainter } = {};
  readonly #targets: Record<
    "map" | "shadows" | "sparks" | "gathered",
    (w: number, h: number) => Target
  >;
  readonly #scene: (width: number, height: number) => SmoothTarget;
  readonly #loaded: { map?: Cells; crowd?: Crowd } = {};

  /** `hasEdges` is whether there may be meshes, whose edges need several samples. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    hasEdges: boolean,
  ) {
    this.#backdrop = new Pass(gl, LIGHT + backdrop);
    this.#gather = new Pass(gl, LIGHT + layers + gather);
    this.#compose = new Pass(gl, LIGHT + layers + compose);
    this.#solid = new Program(gl, STAGE + placed, LIGHT + solid, "nearest");
    this.#spark = new Program(gl, STAGE + sparkPlace, LIGHT + spark, "sum");
    this.#beacon = new Program(gl, STAGE + beaconPlace, LIGHT + beacon, "sum");
    this.#glow = new Glow(gl);
    this.#ramp = new Ramp(gl);
    this.#developer = new Developer(gl);
    this.#triangles = new Triangles(gl);
    this.#particles = new Vertices(gl, gl.POINTS);
    this.#beacons = new Vertices(gl, gl.POINTS);
    const target = () => resizable((width, height) => new Target(gl, width, height));
    this.#targets = { map: target(), shadows: target(), sparks: target(), gathered: target() };
    this.#scene = resizable((width, height) => new SmoothTarget(gl, width, height, hasEdges));
  }

  paint(shot: Shot): void {
    const { habitat, camera, share, seconds } = shot;
    const ramp = this.#ramp.load(habitat.ramp);
    const uniforms = {
      ...camera.uniforms,
      tank: habitat.size,
      is_flat: habitat.isFlat,
      is_flock: habitat.species !== "spark",
      is_sea: habitat.species === "fish",
      has_map: shot.map !== undefined,
      has_crowd: shot.crowd !== undefined,
      background: habitat.background,
      variation: habitat.variation,
      time: seconds % CLOCK_SECONDS,
      ramp,
      tints: ramp,
      share,
    };
    const scene = this.#paintOpaque(shot, uniforms);
    const sparks = this.#paintSparks(shot, { ...uniforms, depths: scene.depths });
    const gathered = this.#coarse("gathered");
    this.#gather.run(gathered, { scene, sparks });
    const glow = this.#glow.render(gathered, { ramp, has_ramp: false });
    this.#compose.run(null, { scene, sparks, glow, glow_strength: habitat.glow });
  }

  #paintOpaque(shot: Shot, uniforms: Uniforms): SmoothTarget {
    const { species } = shot.habitat;
    if (species !== "spark") this.#figures[species] ??= new FigurePainter(this.gl, species);
    const figures = species === "spark" ? undefined : this.#figures[species];
    const shadows = this.#coarse("shadows");
    shadows.clear();
    figures?.paintShadows(shadows, shot, uniforms);

    const map = shot.map ? this.#develop(shot.map) : shadows;
    const scene = this.#scene(this.gl.canvas.width, this.gl.canvas.height);
    scene.clear();
    this.#backdrop.run(scene, { ...uniforms, shadows, map });
    this.#triangles.keep(shot.cast.solids);
    for (const { mesh, placement } of shot.cast.solids)
      this.#solid.draw(scene, this.#triangles.of(mesh), { ...uniforms, ...placement });
    figures?.paintBodies(scene, shot, uniforms);
    scene.resolve();
    return scene;
  }

  #paintSparks({ habitat, crowd, cast }: Shot, uniforms: Uniforms): Target {
    const sparks = this.#targets.sparks(this.gl.canvas.width, this.gl.canvas.height);
    sparks.clear();
    if (crowd && habitat.species === "spark") {
      const { count, from, to } = crowd;
      if (crowd !== this.#loaded.crowd)
        this.#particles.load(count, from.places, to.places, to.ways);
      this.#loaded.crowd = crowd;
      this.#spark.draw(sparks, this.#particles, { ...uniforms, count });
    }
    this.#beacons.load(
      cast.beacons.length,
      new Float32Array(cast.beacons.flatMap(({ position, radius }) => [...position, radius])),
      new Float32Array(cast.beacons.map(({ repels }) => Number(repels))),
    );
    this.#beacon.draw(sparks, this.#beacons, uniforms);
    return sparks;
  }

  #develop(map: Cells): Target {
    const target = this.#targets.map(map.columns, map.rows);
    if (map !== this.#loaded.map) this.#developer.develop(map, target);
    this.#loaded.map = map;
    return target;
  }

  #coarse(name: keyof typeof COARSENESS): Target {
    const { width, height } = this.gl.canvas;
    const shrink = (side: number) => Math.ceil(side / COARSENESS[name]);
    return this.#targets[name](shrink(width), shrink(height));
  }
}
