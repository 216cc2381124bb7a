// Reads the server's JSON Schema of a scene.

import type { Scene } from "../../client/index.ts";

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
}

export interface Setting extends Schema {
  key: string;
  label: string;
  help: string;
  unit: string;
}

function toSetting(key: string, schema: Schema): Setting {
  const description = (schema.description ?? "").replaceAll("`", "");
  // A description ends by naming its unit, if there is one.
  const [, help = description, unit = ""] = description.match(/^(.*) In (\S+)\.$/) ?? [];
  const label = key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  return { ...schema, key, label, help, unit };
}

export function settingsOf(
  root: Schema,
  kind: Scene["kind"],
  section: "params" | "look",
): Setting[] {
  const definitions = root.$defs ?? {};
  const scene = definitions[`${kind.replace(/^./, (first) => first.toUpperCase())}Scene`];
  const record = definitions[scene?.properties?.[section]?.$ref?.split("/").at(-1) ?? ""];
  return Object.entries(record?.properties ?? {}).map(([key, schema]) => toSetting(key, schema));
}
