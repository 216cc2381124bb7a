import type { Command, Player, World } from "../../client/index.ts";
import { element } from "../../common/element.ts";
import { playerName } from "../../common/names.ts";
import { changeName, guestName } from "../guest-name.ts";
import { attempt } from "../notices.ts";
import type { Visit } from "../visit.ts";
import { listRow, steadyList, textButton } from "./drawer.ts";
import { watchStatus } from "./status.ts";

const KICK_SECONDS = 600;
const ROLES = { view: "watching", play: "playing", admin: "admin", gone: "has left" };

interface Person extends Omit<Player, "role"> {
  role: keyof typeof ROLES;
  objects: number;
}

/** Each player once. An admin also sees those who have left objects behind. */
function listPeople(world: World, present: Player[]): Person[] {
  const people = new Map<string, Person>();
  for (const each of present)
    people.set(each.player, { ...people.get(each.player), ...each, objects: 0 });
  for (const player of world.role === "admin" ? world.owners.values() : []) {
    const person = people.get(player) ?? { player, role: "gone", objects: 0 };
    people.set(player, { ...person, objects: person.objects + 1 });
  }
  return [...people.values()];
}

function nameField({ client }: Visit, onChange: () => Promise<void>): HTMLElement {
  const input = element("input", {
    value: guestName(),
    maxLength: 32,
    placeholder: "Shown beside your cursor",
  });
  input.addEventListener("change", () => attempt(changeName(client, input.value).then(onChange)));
  return element("label", { className: "field" }, element("span", {}, "Your name"), input);
}

/** Who is here, a guest's own name, and an admin's means to keep order. */
export function furnishPeople(visit: Visit, signal: AbortSignal): Node[] {
  const { client } = visit;
  const list = element("ul", { ariaLabel: "People" });
  const send = (command: Command) => () => attempt(client.send(command).then(refresh));
  const show = steadyList(list, (person: Person) => {
    const { player, role, objects } = person;
    const [world, name] = [client.world as World, playerName(person)];
    const isMe = player === world.player;
    const buttons: HTMLElement[] = [];
    if (objects > 0 && world.may("remove"))
      buttons.push(
        textButton(
          `Remove ${objects}`,
          `Remove the objects of ${name}`,
          send({ op: "remove", owner: player }),
        ),
      );
    if (!isMe && role !== "gone" && world.may("kick"))
      buttons.push(
        textButton("Kick", `Kick ${name}`, send({ op: "kick", player, seconds: KICK_SECONDS })),
      );
    return listRow(name, isMe ? "you" : ROLES[role], ...buttons);
  });
  const refresh = watchStatus(
    visit,
    ({ players }) => show(listPeople(client.world as World, players)),
    signal,
  );
  const isNameless = client.guest && client.world?.may("cursor");
  return isNameless ? [nameField(visit, refresh), list] : [list];
}
