// Walks the command table, as /v1/openapi.json gives it: each op, on each transport, in each role,
// and each argument at its bounds and just past them.

import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { type Json, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";

const ROLES = ["none", "view", "play", "admin"];
const TRANSPORTS = ["route", "array", "json", "msgpack"];
const AT = [0.5, 0.5];
const ROCK = { type: "obstacle", circle: { center: [0.8, 0.8], radius: 0.1 } };
const TANK = {
  kind: "liquid",
  size: [1, 1],
  spacing: 0.1,
  play: { writable: ["tap"] },
  objects: {
    tap: { type: "emitter", circle: { center: AT, radius: 0.1 }, velocity: [0, -1], opening: 0 },
  },
};

/** The least role of each op, and arguments that work. A new op fails the test until it is here. */
const OPS: Record<string, [string, Json]> = {
  force: ["play", { at: AT, velocity: [1, 0] }],
  dye: ["play", { at: AT, dye: [1, 0, 0] }],
  pour: ["play", { at: AT }],
  valve: ["play", { name: "tap", opening: 1 }],
  sample: ["view", { at: [AT] }],
  subscribe: ["view", {}],
  ack: ["view", { tick: 0 }],
  cursor: ["play", { at: AT }],
  put: ["play", { name: "rock", object: ROCK }],
  remove: ["play", { owner: "remove" }],
  move: ["play", { name: "tap", to: AT }],
  set: ["play", { name: "tap", values: { opening: 0.5 } }],
  pause: ["admin", {}],
  resume: ["admin", {}],
  step: ["admin", {}],
  reset: ["admin", {}],
  save: ["admin", { name: "kept" }],
  load: ["admin", { name: "kept" }],
  rewind: ["admin", { tick: 0 }],
  fork: ["admin", { world: "twin" }],
  clear: ["admin", {}],
  kick: ["admin", { player: "another" }],
};
const DEPENDS_ON_WORLD = /is a measure of|can go back to/;
const FOR_SOCKETS = ["subscribe", "ack"];

interface Bounds {
  within: unknown[];
  past: unknown[];
}

function numberBounds({ type, minimum, maximum }: Json): Bounds {
  const step = (bound: number) => (type === "integer" ? 1 : 1e-9 * (Math.abs(bound) || 1));
  const beyond = maximum + step(maximum) > maximum ? maximum + step(maximum) : maximum + 2;
  return { within: [minimum, maximum], past: [minimum - step(minimum), beyond] };
}

/** Of a count of items or letters. */
function lengthBounds(least: number, most: number, make: (length: number) => unknown): Bounds {
  const past = [least - 1, most + 1].filter((length) => length >= 0);
  return { within: [least, most].map(make), past: past.map(make) };
}

function listBounds(schema: Json): Bounds {
  const items = boundsOf(schema.items);
  const isVector = schema.minItems === 2;
  const fill = (item: unknown, length: number) => Array(length).fill(item);
  const lengths = lengthBounds(schema.minItems, isVector ? 2 : schema.maxItems, (length) =>
    fill(items.within.at(-1), length),
  );
  const hold = (item: unknown) => fill(item, Math.max(schema.minItems, 1));
  return {
    within: [...lengths.within, ...items.within.map(hold)],
    past: [...lengths.past, ...items.past.map(hold)],
  };
}

function boundsOf(schema: Json): Bounds {
  const letters = (length: number) => "x".repeat(length);
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return boundsOf(choices[0]);
  if (schema.enum) return { within: schema.enum, past: ["other"] };
  if (schema.type === "array") return listBounds(schema);
  if (schema.pattern) return lengthBounds(1, 64, letters);
  if ("maxLength" in schema) return lengthBounds(schema.minLength ?? 0, schema.maxLength, letters);
  if ("maximum" in schema) return numberBounds(schema);
  return schema.type === "boolean" ? { within: [false], past: [2] } : { within: [], past: [[]] };
}

describe("the command table", () => {
  const server = suiteServer({ args: ["--anonymous", "none"] });
  const schemas = new Map<string, Json>();

  before(async () => {
    const { paths } = (await server.get("/v1/openapi.json")).json;
    for (const [path, { post }] of Object.entries<Json>(paths))
      if (post && path.endsWith(`/${post.operationId}`))
        schemas.set(post.operationId, post.requestBody.content["application/json"].schema);
  });

  /** Returns the error of a command, or of the handshake; or undefined. */
  async function send(
    world: string,
    transport: string,
    role: string,
    command: Json,
  ): Promise<Json> {
    // Each op has a player of its own, and so a fresh quota.
    const token = role === "none" ? null : server.token(role, { sub: command.op });
    if (transport === "route")
      return (await server.command(world, command.op, command, token)).json.error;
    if (transport === "array")
      return (await server.command(world, "commands", [command], token)).json.error;
    if (token === null) return (await Socket.refusal(server, world, { token })).json.error;
    const socket = await Socket.open(server, world, { token });
    const sent = { id: 1, ...command };
    socket.ws.send(transport === "json" ? JSON.stringify(sent) : encode(sent));
    const reply = await socket.next((message) => "ok" in message);
    socket.ws.terminate();
    return reply.error;
  }

  async function prepare(paused: boolean): Promise<string> {
    const world = await server.createWorld(TANK, { paused });
    await server.command(world, "save", { name: "kept" });
    return world;
  }

  test("has the ops that this test knows", () => {
    assert.deepEqual([...schemas.keys()].sort(), Object.keys(OPS).sort());
  });

  for (const [op, [leastRole, example]] of Object.entries(OPS)) {
    const fits = (transport: string) => !FOR_SOCKETS.includes(op) || /json|msgpack/.test(transport);

    test(`${op} needs the role ${leastRole}`, async () => {
      const world = await prepare(true);
      for (const transport of TRANSPORTS)
        for (const role of ROLES) {
          let expected = fits(transport) ? undefined : "invalid_argument";
          if (ROLES.indexOf(role) < ROLES.indexOf(leastRole)) expected = "permission_denied";
          if (role === "none") expected = "unauthenticated";
          const error = await send(world, transport, role, { op, ...example });
          assert.equal(error?.code, expected, `${transport} as ${role}: ${error?.message}`);
          if (op === "fork") await server.request("DELETE", "/v1/worlds/twin");
        }
    });

    test(`${op} takes each bound, and names the argument that is past one`, async () => {
      // A running world refuses a million steps for another reason than their number.
      const world = await prepare(op !== "step");
      for (const [name, schema] of Object.entries<Json>(schemas.get(op).properties)) {
        if (name === "op") continue;
        const { within, past } = boundsOf(schema);
        const others = op === "remove" && name === "name" ? {} : example;
        for (const transport of TRANSPORTS.filter(fits))
          for (const role of ROLES.slice(ROLES.indexOf(leastRole))) {
            const attempt = (value: unknown) =>
              send(world, transport, role, { op, ...others, [name]: value });
            const where = `${name} by ${transport} as ${role}`;
            for (const value of past) {
              const error = await attempt(value);
              assert.equal(error?.code, "invalid_argument", `${where}: ${JSON.stringify(value)}`);
              assert.ok(error.path.startsWith(name), `${where}: ${error.message}`);
            }
            for (const value of within) {
              const error = await attempt(value);
              const isMalformed =
                error?.code === "invalid_argument" && error.path?.startsWith(name);
              assert.ok(
                !isMalformed || DEPENDS_ON_WORLD.test(error.message),
                `${where}: ${error?.message}`,
              );
              assert.notEqual(error?.code, "internal", where);
            }
          }
      }
      assert.equal((await server.request("DELETE", `/v1/worlds/${world}`)).status, 200);
    });
  }
});
