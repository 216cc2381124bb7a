import type { Attractor, Change, World } from "../../client/index.ts";
import { type Placement, type Placements, toPlacement } from "../placement.ts";
import { restingPose, shapeReach } from "../shapes.ts";
import { type Mesh, Meshes, restingPlacement } from "../space/meshes.ts";
import type { Vec3 } from "../vectors.ts";
import type { Stance } from "./crowd.ts";
import type { Habitat } from "./habitat.ts";
import { Prowler } from "./prowler.ts";

// A predator is this many of its shape's radii long, and at least this many of its prey.
const [PREDATOR_RADII, PREDATOR_PREY] = [4, 2.5];

interface Prop {
  resting: Placement;
  radius: number;
  mesh?: Mesh;
  attractor?: Attractor;
  prowler?: Prowler;
}

/** The objects that a painter draws, where they are at one moment. */
export interface Cast {
  /** Only in 3D. A 2D world's obstacles are left to a drawing over the picture. */
  solids: { mesh: Mesh; placement: Placement }[];
  beacons: { position: Vec3; radius: number; repels: boolean }[];
  predators: { stance: Stance; length: number }[];
}

/** Among boids, one of the scene's own attractors that drives them off is a predator. */
function isPredator(world: World, name: string, { species }: Habitat): boolean {
  const object = world.objects.get(name);
  const repels = object?.type === "attractor" && (object.strength ?? 1) < 0;
  return species !== "spark" && repels && !("transient" in object && object.transient);
}

/** A swarm's obstacles and attractors. */
export class Props {
  readonly #meshes = new Meshes();
  readonly #held = new Map<string, { placement: Placement; untilTick: number }>();
  #props = new Map<string, Prop>();
  #placed: Placements = new Map();

  read(world: World, habitat: Habitat): void {
    const { isFlat, size, grain } = habitat;
    const known = this.#props;
    this.#props = new Map();
    this.#meshes.keep(world.objects);
    for (const [name, object] of world.objects) {
      const attractor = object.type === "attractor" ? object : undefined;
      const shape = attractor ?? (object.type === "obstacle" ? object : undefined);
      if (!shape) continue;
      const mesh = isFlat ? undefined : this.#meshes.get(name, shape, grain);
      const hunts = isPredator(world, name, habitat);
      this.#props.set(name, {
        resting: mesh ? restingPlacement(shape, mesh) : toPlacement(restingPose(shape, size)),
        radius: mesh?.reach ?? shapeReach(shape, size, 0, [1, 0]),
        mesh,
        attractor,
        prowler: hunts ? (known.get(name)?.prowler ?? new Prowler()) : undefined,
      });
    }
  }

  /** The scene has a glide's end at once. This keeps the object back until the picture has it move. */
  hold({ name = "", seconds = 0, tick }: Change): void {
    const placement = this.#placed.get(name);
    if (placement && seconds > 0) this.#held.set(name, { placement, untilTick: tick });
    else this.#held.delete(name);
  }

  /** Takes the placements of what moves at a tick, and adds those of the other props. */
  place(moving: Placements, tick: number): Placements {
    this.#placed = new Map(moving);
    for (const [name, { untilTick }] of this.#held) if (tick > untilTick) this.#held.delete(name);
    for (const [name, { resting }] of this.#props)
      this.#placed.set(name, moving.get(name) ?? this.#held.get(name)?.placement ?? resting);
    return this.#placed;
  }

  /** As last placed. `seconds` is the world's time. */
  cast({ figureLength }: Habitat, seconds: number): Cast {
    const cast: Cast = { solids: [], beacons: [], predators: [] };
    for (const [name, { resting, radius, mesh, attractor, prowler }] of this.#props) {
      const placement = this.#placed.get(name) ?? resting;
      const { position } = placement;
      if (prowler) {
        const length = Math.max(PREDATOR_RADII * radius, PREDATOR_PREY * figureLength);
        cast.predators.push({ stance: prowler.follow(position, length, seconds), length });
      } else if (attractor) {
        cast.beacons.push({ position, radius, repels: (attractor.strength ?? 1) < 0 });
      } else if (mesh) {
        cast.solids.push({ mesh, placement });
      }
    }
    return cast;
  }
}
