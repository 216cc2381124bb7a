// The scene as it now stands, as a file that any server loads.

import type { Scene, SceneObject, World } from "../../client/index.ts";

function refersTo(object: SceneObject, name: string): boolean {
  if (object.type === "trigger") return object.probe === name;
  return (
    object.type === "probe" && (object.of === name || Boolean(object.difference?.includes(name)))
  );
}

/** All that cannot be without an object, each before what it refers to. */
export function dependants(objects: Map<string, SceneObject>, name: string): string[] {
  const found = new Set<string>();
  const search = (needed: string) => {
    for (const [each, object] of objects) {
      if (found.has(each) || !refersTo(object, needed)) continue;
      search(each);
      found.add(each);
    }
  };
  search(name);
  return [...found];
}

/** Whether another player may have written a trigger: its owner, or anyone if it is `writable`. */
function isOthers(world: World, name: string): boolean {
  const owner = world.owners.get(name) ?? world.player;
  return owner !== world.player || Boolean(world.settings.play?.writable?.includes(name));
}

export interface SceneFile {
  text: string;
  /** The triggers whose `then` was left out, since a served file's run with an admin's rights. */
  disarmed: string[];
}

/** It leaves out the attractors of pointers, and webhooks, which are one server's own. */
export function writeScene(world: World): SceneFile {
  const objects = new Map(world.objects);
  for (const [name, object] of world.objects) {
    if (object.type !== "attractor" || !object.transient) continue;
    for (const each of [name, ...dependants(objects, name)]) objects.delete(each);
  }
  const disarmed: string[] = [];
  for (const [name, object] of objects) {
    if (object.type !== "trigger") continue;
    const trigger = { ...object, webhook: undefined };
    if (trigger.then?.length && isOthers(world, name)) {
      delete trigger.then;
      disarmed.push(name);
    }
    objects.set(name, trigger);
  }
  const scene = { ...world.settings, objects: Object.fromEntries(objects) } as Scene;
  return { text: writeJson(scene), disarmed };
}

function writeJson(scene: Scene): string {
  const text = JSON.stringify(scene, null, 2);
  // A list of numbers reads better on one line. No string holds a raw line break.
  return `${text.replace(/\[\n[-+\d.e,\s]+\]/g, (list) => `[${list.slice(1, -1).trim().replace(/\s+/g, " ")}]`)}\n`;
}
