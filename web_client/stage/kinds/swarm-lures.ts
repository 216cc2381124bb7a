import type { Attractor, Client, Command, Point, SluiceError, World } from "../../client/index.ts";
import { atMostEvery } from "../../client/throttle.ts";
import { distance } from "../../views/vectors.ts";

const PREFIX = "pointer-";
const SEND_MS = 33;
// A little longer than the time between two moves, so that it does not stop between them.
const GLIDE_SECONDS = 0.05;
// Of the scene's top speed. A faster move is a jump, which has no speed.
const FASTEST_GLIDE = 0.99;

/** Where a pointer's attractor is, and what it does. */
export interface Bait extends Pick<Attractor, "strength" | "swirl" | "reach"> {
  at: Point;
  radius: number;
}

interface Lure {
  name: string;
  wanted?: Bait;
  sent?: Bait;
  isInWorld?: boolean;
  /** It is not offered again until its pointer has left. */
  isRefused?: boolean;
}

function commandFor({ name, wanted, sent }: Lure, world: World): Command | undefined {
  if (!wanted) return sent && { op: "remove", name };
  const { at, radius, ...pull } = wanted;
  if (!sent || sent.strength !== wanted.strength) {
    const circle = { center: at, radius };
    return { op: "put", name, object: { type: "attractor", transient: true, circle, ...pull } };
  }
  const way = distance(sent.at, at);
  const glides = way <= FASTEST_GLIDE * GLIDE_SECONDS * world.limits.max_speed;
  return way > 0 ? { op: "move", name, to: at, seconds: glides ? GLIDE_SECONDS : 0 } : undefined;
}

/** Keeps a transient attractor under each of a player's pointers, through resets and reconnections. */
export class Lures {
  readonly #lures = new Map<number, Lure>();
  readonly #sendSoon = atMostEvery(SEND_MS, () => this.#send());
  #greeted?: World;

  constructor(
    private readonly client: Client,
    private readonly onRefusal: (error: SluiceError) => void,
    signal?: AbortSignal,
  ) {
    signal?.addEventListener("abort", () => this.dropAll());
    client.on("world", (world) => this.#follow(world), signal);
    if (client.world) this.#follow(client.world);
  }

  /** With no bait, the pointer's attractor is removed. */
  aim(pointer: number, wanted?: Bait): void {
    const lure = this.#lures.get(pointer) ?? { name: PREFIX + Math.random().toString(36).slice(2) };
    lure.wanted = wanted;
    this.#lures.set(pointer, lure);
    this.#sendSoon();
  }

  /** Sends at once, since the page may be closing. */
  dropAll(): void {
    for (const lure of this.#lures.values()) lure.wanted = undefined;
    this.#send();
  }

  #follow(world: World): void {
    const isNew = world !== this.#greeted;
    this.#greeted = world;
    if (isNew) this.#removeLeftovers(world);
    for (const lure of this.#lures.values()) {
      const isInWorld = world.objects.has(lure.name);
      if (isNew || (lure.isInWorld && !isInWorld)) lure.sent = undefined;
      lure.isInWorld = isInWorld;
    }
    this.#sendSoon();
  }

  // The server keeps those of a player who is back in time. Whoever still wants one puts it again.
  #removeLeftovers({ owners, objects, player }: World): void {
    for (const [name, object] of objects) {
      const isLure = name.startsWith(PREFIX) && object.type === "attractor" && object.transient;
      if (isLure && owners.get(name) === player) this.#ask({ op: "remove", name });
    }
  }

  #send(): void {
    const { world, status } = this.client;
    if (!world || status.state !== "open") return;
    for (const [pointer, lure] of this.#lures) {
      // A paused world would keep every move for its next tick.
      if (lure.wanted && (lure.isRefused || world.paused)) continue;
      const command = commandFor(lure, world);
      if (command) this.#ask(command, lure);
      lure.sent = lure.wanted;
      if (!lure.wanted) this.#lures.delete(pointer);
    }
  }

  // One that is missing has been swept away by a reset, and `#follow` puts it back.
  #ask(command: Command, lure?: Lure): void {
    this.client.send(command).catch((error: SluiceError) => {
      if (error.code === "not_found" || error.code === "unavailable" || lure?.isRefused) return;
      if (lure) lure.isRefused = true;
      this.onRefusal(error);
    });
  }
}
