// Undo and redo. It learns of edits from the server's `change` messages, so it holds only what was
// applied, by whatever tool.

import type { Change, Client, Command, SceneObject, World } from "../../client/index.ts";
import { Listeners } from "../../client/listeners.ts";
import { standingOf } from "../../common/standing.ts";

const MAX_STEPS = 100;
const SECTIONS = ["params", "look"] as const;

/** `key` is an object's name, or a section and one of its keys with a dot between. */
interface Edit {
  key: string;
  op: Change["op"];
  before: unknown;
  after: unknown;
}

interface Step {
  edits: Edit[];
  group: object;
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A pointer's attractor is no edit, and what a fill has laid down cannot be taken up. */
function isLasting(object?: SceneObject): boolean {
  return object?.type !== "fill" && !(object?.type === "attractor" && object.transient);
}

function readSections({ settings }: World): [string, unknown][] {
  return SECTIONS.flatMap((section) =>
    Object.entries(settings[section] ?? {}).map(([key, value]): [string, unknown] => [
      `${section}.${key}`,
      value,
    ]),
  );
}

function restore({ key, op }: Edit, value: unknown): Command {
  const [name = "", setting] = key.split(".");
  if (setting) return { op: "set", [name]: { [setting]: value ?? null } };
  if (op === "valve") return { op, name, opening: (value as { opening?: number }).opening ?? 1 };
  return value ? { op: "put", name, object: value as SceneObject } : { op: "remove", name };
}

/** One player's edits. A step is forgotten once anyone else changes what it touched. */
export class History extends Listeners<{ change: undefined }> {
  #done: Step[] = [];
  #undone: Step[] = [];
  #known = new Map<string, unknown>();
  #greeted?: World;
  #gesture: object = {};
  readonly #groups = new Map<string, object>();
  readonly #replaying = new Set<string>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly client: Client) {
    super();
    client.on("change", (change) => this.#take(change));
    client.on("world", (world) => {
      if (world !== this.#greeted) this.#catchUp(world);
      this.#greeted = world;
    });
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Until it is called again, edits of one thing are one step, as in the drag of a slider. */
  beginGesture(): void {
    this.#gesture = {};
  }

  /** Makes one step of the next edits of these keys, and of any others of the same `group`. */
  join(keys: string[], group: object = {}): void {
    for (const key of keys) this.#groups.set(key, group);
  }

  undo(): Promise<void> {
    return this.#inTurn(() => this.#replay("before"));
  }

  redo(): Promise<void> {
    return this.#inTurn(() => this.#replay("after"));
  }

  #inTurn(act: () => Promise<void>): Promise<void> {
    const acted = this.#turn.then(act);
    this.#turn = acted.catch(() => {});
    return acted;
  }

  /** A step that the server refuses is dropped, so that it does not block those before it. */
  async #replay(side: "before" | "after"): Promise<void> {
    if (standingOf(this.client).state !== "open") return;
    const isUndo = side === "before";
    const step = (isUndo ? this.#done : this.#undone).pop();
    if (!step) return;
    const edits = isUndo ? [...step.edits].reverse() : step.edits;
    for (const { key } of edits) this.#replaying.add(key);
    try {
      await this.client.sendAll(edits.map((edit) => restore(edit, edit[side])));
      const isIntact = edits.every(({ key }) => this.#replaying.has(key));
      if (isIntact) (isUndo ? this.#undone : this.#done).push(step);
    } finally {
      this.#replaying.clear();
      this.emit("change", undefined);
    }
  }

  #take(change: Change): void {
    const world = this.client.world as World;
    if (change.scene) {
      this.#forget(() => true);
      this.#catchUp(world);
      return;
    }
    const isOwn = change.by === world.player && !change.trigger;
    const now = new Map(readSections(world));
    const settings = [...now.keys(), ...[...this.#known.keys()].filter((key) => key.includes("."))];
    if (change.name) now.set(change.name, world.objects.get(change.name));
    for (const key of change.name ? [change.name] : new Set(settings)) {
      const edit = { key, op: change.op, before: this.#known.get(key), after: now.get(key) };
      if (edit.after === undefined) this.#known.delete(key);
      else this.#known.set(key, edit.after);
      if (!change.name && isSame(edit.before, edit.after)) continue;
      if (!isOwn) this.#forget((each) => each === key);
      else if (!this.#replaying.has(key)) this.#record(edit);
    }
    this.emit("change", undefined);
  }

  #record(edit: Edit): void {
    const { key, op, before, after } = edit;
    const isObject = !key.includes(".");
    // Dragging a body is play, and a `set` of an object comes from a script.
    if (isObject && op !== "put" && op !== "remove" && op !== "valve") return;
    if (isObject && !isLasting((before ?? after) as SceneObject)) return;
    const joined = this.#groups.get(key);
    this.#groups.delete(key);
    const group = joined ?? this.#gesture;
    const last = this.#done.at(-1)?.group === group ? this.#done.at(-1) : undefined;
    const earlier = last?.edits.find((each) => each.key === key && each.op === op);
    if (earlier) earlier.after = after;
    else if (last && joined) last.edits.push(edit);
    else this.#done = [...this.#done.slice(1 - MAX_STEPS), { edits: [edit], group }];
    this.#undone = [];
  }

  /** Whatever is not as it was last known has been changed by someone else meanwhile. */
  #catchUp(world: World): void {
    const now = new Map<string, unknown>([...world.objects, ...readSections(world)]);
    this.#forget((key) => !isSame(now.get(key), this.#known.get(key)));
    this.#known = now;
    this.emit("change", undefined);
  }

  #forget(isTouched: (key: string) => boolean): void {
    const isIntact = ({ edits }: Step) => !edits.some(({ key }) => isTouched(key));
    this.#done = this.#done.filter(isIntact);
    this.#undone = this.#undone.filter(isIntact);
    for (const key of this.#replaying) if (isTouched(key)) this.#replaying.delete(key);
  }
}
