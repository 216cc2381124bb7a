import { getJson, type Look, type World } from "../../client/index.ts";
import { element } from "../../common/element.ts";
import { KINDS } from "../../stage/kinds/index.ts";
import { DEFAULT_LOOK } from "../../views/look.ts";
import { attempt, showToast } from "../notices.ts";
import type { Visit } from "../visit.ts";
import { createInput } from "./inputs.ts";
import { type Schema, type Setting, settingsOf } from "./schema.ts";

const SECTIONS = { params: "Physics", look: "Look" };
type Section = keyof typeof SECTIONS;

function currentValue({ settings }: World, section: Section, setting: Setting): unknown {
  const values: Record<string, unknown> = {
    ...(section === "look" && DEFAULT_LOOK),
    ...settings[section],
  };
  return values[setting.key] ?? setting.default;
}

function createRow(
  { client }: Visit,
  section: Section,
  setting: Setting,
  signal: AbortSignal,
): HTMLElement {
  // One value is on its way at a time, and only the newest waits behind it.
  const waiting: unknown[] = [];
  const follow = () => {
    if (waiting.length === 0) input.show(currentValue(client.world as World, section, setting));
  };
  const deliver = async () => {
    for (; waiting.length > 0; waiting.shift()) {
      await client
        .send({ op: "set", [section]: { [setting.key]: waiting[0] } })
        .catch((error: Error) => showToast(error.message, "bad"));
    }
    follow();
  };
  const write = (value: unknown) => {
    input.show(value ?? undefined);
    waiting.splice(1, 1, value);
    if (waiting.length === 1) void deliver();
  };
  const input = createInput(setting, write, client.world?.settings.size.length ?? 2);
  client.on("world", follow, signal);
  follow();

  const name = element("span", {}, setting.label, " ", element("small", {}, setting.unit));
  const help = element(
    "p",
    { className: "note", id: `help-${section}-${setting.key}` },
    setting.help,
  );
  const row = element(
    "div",
    { className: "setting" },
    element("div", { className: "row" }, name, ...input.beside),
    input.under ?? "",
    help,
  );
  for (const control of row.querySelectorAll("input, select"))
    control.setAttribute("aria-describedby", help.id);
  return row;
}

/** A control for each key of `params` and `look`, as the server's schema describes it. */
export function furnishParameters(visit: Visit, signal: AbortSignal): Node[] {
  const { kind } = (visit.client.world as World).settings;
  const createSection = (schema: Schema, section: Section) => {
    const rows = settingsOf(schema, kind, section)
      .filter(({ key }) => section === "params" || KINDS[kind].looks.includes(key as keyof Look))
      .map((setting) => createRow(visit, section, setting, signal));
    return element("section", {}, element("h3", {}, SECTIONS[section]), ...rows);
  };
  const place = element("p", { className: "note" }, "Loading…");
  const fill = (schema: unknown) =>
    place.replaceWith(
      createSection(schema as Schema, "params"),
      createSection(schema as Schema, "look"),
    );
  attempt(getJson(visit.link, "v1/scene.schema.json").then(fill));
  return [place];
}
