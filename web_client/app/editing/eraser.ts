import type { Client, Command, World } from "../../client/index.ts";
import type { AddedTool } from "../../stage/index.ts";
import { hasShape, type Shape } from "../../views/shapes.ts";
import { attempt } from "../notices.ts";
import type { History } from "./history.ts";
import { mayPut } from "./rules.ts";
import { dependants } from "./scene-file.ts";

// A quick drag is searched this finely, so that it does not jump a thin wall.
const STRIDE_PIXELS = 8;

const isOwn = (world: World, name: string) =>
  world.role === "admin" || world.owners.get(name) === world.player;

/** The caller's own objects, or all for an admin. A fill has left nothing to pick. */
function erasable(world: World): Map<string, Shape> {
  const shapes = new Map<string, Shape>();
  for (const [name, object] of world.objects) {
    if (object.type === "trigger" || object.type === "fill" || !hasShape(object)) continue;
    if (isOwn(world, name)) shapes.set(name, object);
  }
  return shapes;
}

function mayBuild(world: World): boolean {
  const types = world.settings.play?.types ?? ["obstacle"];
  return (
    world.role === "admin" || types.some((type) => type !== "attractor" && mayPut(world, type))
  );
}

/** It takes a probe's triggers along. All that one drag erases is one step to undo. */
export function eraser(client: Client, history: History): AddedTool {
  return {
    label: "Eraser",
    hint: "Press or drag over what is marked in red",
    op: "remove",
    fits: (world) => mayBuild(world) || [...world.owners.values()].includes(world.player),
    marks: erasable,
    sweep(pick, press) {
      const erased = new Set<string>();
      let last = press;
      const erase = (name?: string) => {
        if (!name || erased.has(name) || !client.world) return;
        const names = [...dependants(client.world.objects, name), name].filter(
          (each) => !erased.has(each),
        );
        for (const each of names) erased.add(each);
        history.join(names, erased);
        attempt(client.sendAll(names.map((each): Command => ({ op: "remove", name: each }))));
      };
      const move = (event: PointerEvent) => {
        const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
        const strides = Math.ceil(Math.hypot(right, down) / STRIDE_PIXELS);
        for (let i = 1; i <= strides; i++) {
          const share = i / strides;
          erase(
            pick({ clientX: last.clientX + share * right, clientY: last.clientY + share * down }),
          );
        }
        last = event;
        return [];
      };
      erase(pick(press));
      return { move };
    },
  };
}
