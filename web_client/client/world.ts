import type { Op } from "./commands.ts";
import type { Scene, SceneObject } from "./generated.ts";
import type { Change, Hello, Role } from "./messages.ts";

const PLAY_OPS: Op[] = ["force", "dye", "pour", "valve", "cursor", "put", "remove", "move", "set"];

const DEFAULT_TICK_RATE = 60;

type WithoutObjects<Kind> = Kind extends Scene ? Omit<Kind, "objects"> : never;

/** A world as one connection knows it: its `hello`, and every `change` since. */
export class World {
  readonly name: string;
  readonly role: Role;
  readonly player: string;
  readonly connection: number;
  readonly backend: string;
  paused: boolean;
  /** All of the scene but its objects. */
  settings!: WithoutObjects<Scene>;
  // Maps, because `constructor` is a fair name for an object.
  objects!: Map<string, SceneObject>;
  owners!: Map<string, string>;
  readonly #ops: Op[];

  constructor(hello: Hello) {
    this.name = hello.world;
    this.role = hello.role;
    this.player = hello.player;
    this.connection = hello.connection;
    this.backend = hello.backend;
    this.paused = hello.paused;
    this.#load(hello.scene, hello.owners);
    // What `hello` leaves out for the scene's sake may be allowed by a later change to the scene.
    this.#ops = [...hello.ops, ...PLAY_OPS.filter((op) => this.#sceneForbids(op))];
  }

  /** Whether the role, the token and the scene's `play` all allow the op. */
  may(op: Op): boolean {
    return this.#ops.includes(op) && !this.#sceneForbids(op);
  }

  get tickRate(): number {
    return this.settings.tick_rate ?? DEFAULT_TICK_RATE;
  }

  get limits(): { max_radius: number; max_speed: number; max_dye: number } {
    return { max_radius: Infinity, max_speed: Infinity, max_dye: Infinity, ...this.settings.play };
  }

  mayTurn(valve: string): boolean {
    const listed = this.settings.play?.valves?.includes(valve) ?? true;
    const isOwn = this.owners.get(valve) === this.player;
    return this.may("valve") && (this.role === "admin" || listed || isOwn);
  }

  /** A body is anyone's to drag, unless the scene lists what is `writable`. */
  mayMove(name: string): boolean {
    const isBody = this.objects.get(name)?.type === "body";
    const listed = this.settings.play?.writable?.includes(name) ?? isBody;
    const isOwn = this.owners.get(name) === this.player;
    return this.may("move") && (this.role === "admin" || listed || isOwn);
  }

  apply(change: Change): void {
    if (change.scene) this.#load(change.scene, change.owners);
    if (change.name !== undefined) this.#replaceObject(change.name, change);
    if (change.params) this.settings.params = change.params;
    if (change.look) this.settings.look = change.look;
    if (change.play) this.settings.play = change.play;
    for (const [key, url] of Object.entries(change.maps ?? {})) {
      if (url) Object.assign(this.settings, { [key]: url });
      else Reflect.deleteProperty(this.settings, key);
    }
    this.paused = change.paused ?? this.paused;
  }

  #sceneForbids(op: Op): boolean {
    const isListed = this.settings.play?.ops?.includes(op) ?? true;
    return this.role === "play" && PLAY_OPS.includes(op) && !isListed;
  }

  #load({ objects = {}, ...settings }: Scene, owners: Record<string, string> = {}): void {
    this.settings = settings;
    this.objects = new Map(Object.entries(objects));
    this.owners = new Map(Object.entries(owners));
  }

  #replaceObject(name: string, { object, owner, keeps_image, keeps_mesh }: Change): void {
    const old = this.objects.get(name);
    const kept = {
      ...(keeps_image && old && "image" in old && { image: old.image }),
      ...(keeps_mesh && old && "mesh" in old && { mesh: old.mesh }),
    };
    if (object) this.objects.set(name, { ...object, ...kept });
    else this.objects.delete(name);
    if (owner) this.owners.set(name, owner);
    else this.owners.delete(name);
  }
}
