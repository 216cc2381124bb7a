import type { Picture, World } from "../../client/index.ts";
import { paintSolids, readTank, type Tank } from "../../views/liquid/tank.ts";
import { type Surroundings, TankPainter } from "../../views/liquid/tank-painter.ts";
import { restingPlacement } from "../../views/space/meshes.ts";
import { along, meetBalls, meetMesh, meetPlane, type Ray } from "../../views/space/picking.ts";
import { add, clampInto, length, subtract, type Vec3 } from "../../views/vectors.ts";
import { SpaceLayout } from "../space-layout.ts";
import { Steering } from "../steering.ts";
import type { Venue } from "./exhibit.ts";
import type { TankDisplay } from "./liquid.ts";
import type { Grip } from "./liquid-gestures.ts";
import type { Aim } from "./liquid-tools.ts";

const UP: Vec3 = [0, 1, 0];
// The sine of a slope. A flatter ray would race over a level plane, and a steeper one over a wall.
const [FLATTEST, STEEPEST] = [0.15, 0.9];
// A pour falls from this share of the way between the water and the tank's top.
const POURING_HEIGHT = 0.6;

/** A liquid in 3D, seen through a camera. A pointer acts where its ray meets something. */
export class SpaceTank implements TankDisplay {
  readonly layout: SpaceLayout;
  readonly hint = "Drag beside it to look around";
  readonly steer: (event: PointerEvent) => ReturnType<Steering["grasp"]>;
  readonly #surroundings: Surroundings;

  constructor(private readonly venue: Venue) {
    this.layout = new SpaceLayout(venue.surface);
    this.#surroundings = { camera: this.layout.camera, solids: [] };
    const steering = new Steering(venue.surface, this.layout.camera);
    this.steer = (event) => steering.grasp(event);
    this.layout.camera.on("move", venue.redraw);
  }

  createPainter(gl: WebGL2RenderingContext): TankPainter {
    return new TankPainter(gl, this.#surroundings);
  }

  draw(world: World): void {
    const { density, spacing } = readTank(world);
    this.layout.begin(world, spacing);
    this.venue.scenery.draw(world, this.layout);
    this.#surroundings.solids = paintSolids(world).map(({ name, object, paint }) => {
      const mesh = this.layout.meshOf(name, object);
      const floats = object.type === "body" && object.density <= density;
      const isStriped = floats && Boolean(object.sphere ?? object.circle);
      return { name, mesh, resting: restingPlacement(object, mesh), paint, isStriped };
    });
  }

  grip(event: MouseEvent, world: World, aim?: Aim, picture?: Picture): Grip | undefined {
    const grip = event.shiftKey ? undefined : this.#meet(event, world, aim, picture);
    if (event.buttons === 0) {
      this.venue.surface.pad.classList.toggle("over-body", grip?.body !== undefined);
      this.venue.surface.pad.classList.toggle("over-nothing", !grip || !(grip.body || aim));
    }
    return grip;
  }

  #meet(event: MouseEvent, world: World, aim?: Aim, picture?: Picture): Grip | undefined {
    const tank = readTank(world);
    const ray = this.#ray(event);
    const solid = this.#nearestSolid(ray, world);
    // A body can be seen through the water, so it can be taken through it too.
    if (solid?.isMovable) {
      const grip = this.#gripAt(event, along(ray, solid.distance), "upright");
      return { ...grip, body: { name: solid.name, center: solid.center } };
    }

    const water = picture
      ? meetBalls(ray, picture.positions, tank.spacing * picture.pointSize)
      : Infinity;
    const blocked = solid?.distance ?? Infinity;
    if (aim !== "above") {
      const at = clampInto(along(ray, water), tank.size);
      return water < blocked ? this.#gripAt(event, at, aim ?? "level") : undefined;
    }
    const distance = Math.min(water, blocked, meetFloor(ray, tank));
    if (distance === Infinity) return undefined;
    const under = this.#gripAt(event, clampInto(along(ray, distance), tank.size), "level");
    const rise: Vec3 = [0, POURING_HEIGHT * (tank.size[1] - under.at[1]), 0];
    return { ...under, at: add(under.at, rise), follow: (each) => add(under.follow(each), rise) };
  }

  #nearestSolid(ray: Ray, world: World) {
    const met = paintSolids(world).map(({ name, object }) => {
      const placement = this.layout.placementOf(name, object);
      const distance = meetMesh(ray, this.layout.meshOf(name, object), placement);
      const isMovable = object.type === "body" && world.mayMove(name);
      return { name, distance, center: placement.position, isMovable };
    });
    return met
      .filter(({ distance }) => distance < Infinity)
      .sort((a, b) => a.distance - b.distance)[0];
  }

  /** The pointer then moves in a plane through `at`, since the water will not keep still under it. */
  #gripAt(event: MouseEvent, at: Vec3, plane: "level" | "upright") {
    const [x, y, z] = this.#ray(event).direction;
    const isLevel = Math.abs(y) > (plane === "level" ? FLATTEST : STEEPEST);
    const normal: Vec3 = isLevel ? UP : [x, 0, z];
    let latest = at;
    const follow = (each: PointerEvent) => {
      const ray = this.#ray(each);
      const distance = meetPlane(ray, at, normal);
      if (distance < Infinity) latest = along(ray, distance);
      return latest;
    };
    return { at, timeMs: event.timeStamp, follow };
  }

  #ray(event: MouseEvent): Ray {
    return this.layout.camera.rayThrough(this.venue.surface.toLocal(event));
  }
}

function meetFloor(ray: Ray, { size, spacing }: Tank): number {
  const distance = meetPlane(ray, [0, 0, 0], UP);
  const at = along(ray, distance);
  return length(subtract(at, clampInto(at, size))) < spacing ? distance : Infinity;
}
