import assert from "node:assert/strict";
import { describe } from "node:test";
import { goalScene, scoreGoal } from "../server/support/goals.ts";
import { eventually } from "../server/support/program.ts";
import { POND } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { signToken } from "../server/support/tokens.ts";
import { Wire } from "../server/support/wire.ts";
import { noiseImage } from "./support/noise.ts";
import { ADMIN, PLAYER, suiteTwins, VIEWER, type Visit } from "./support/twins.ts";

const MEBIBYTE = 1024 * 1024;
// These tell of the process and of the cluster, so they are meant to differ.
const OWN_ROUTES = ["/metrics", "/v1/nodes"];

const DAB = { at: [1, 0.5], radius: 0.2 };
const BODIES: Record<string, unknown> = {
  commands: [{ op: "valve", name: "tap", opening: 0.5, id: "a" }, { op: "step" }],
  force: { ...DAB, velocity: [1, 0] },
  dye: { ...DAB, dye: [0, 1, 0] },
  pour: DAB,
  valve: { name: "tap", opening: 0 },
  sample: { at: [DAB.at, [9, 9]] },
  ack: { tick: 1 },
  cursor: { at: DAB.at },
  put: { name: "rock", object: { type: "obstacle", circle: { center: DAB.at, radius: 0.1 } } },
  remove: { name: "goal" },
  move: { name: "tap", to: DAB.at },
  set: { params: { dye_decay: 2 } },
  save: { name: "kept" },
  load: { name: "absent" },
  rewind: { tick: 1 },
  fork: { world: "twin" },
  kick: { player: "nobody" },
};

async function tryRoute(visit: Visit, method: string, pattern: string): Promise<void> {
  const request = (world: string) =>
    `${method} ${pattern.replace("{world}", world).replace("{field}", "dye")}`;
  const ordinary = method === "POST" ? BODIES[pattern.split("/").at(-1) ?? ""] : undefined;
  const body = method === "PUT" ? { ...POND, cells: [0, 0] } : ordinary;
  await visit.ask(request("absent"), body);
  await visit.ask(request("no.name"), body);
  await visit.ask(`${request("pond")}?unknown=1`, body);
  if (method !== "GET") await visit.ask(request("absent"), "{");
  if (method === "POST") await visit.ask(request("pond"), { unknown: 1 });
  const stranger = signToken({ role: "admin", sub: "sam", world: "another" });
  for (const token of [null, "wrong", stranger, VIEWER, PLAYER, ADMIN])
    await visit.ask(request("pond"), body, token);
}

async function noteRecords(visit: Visit, wire: Wire, count: number): Promise<void> {
  for (let index = 0; index < count; index++) {
    const record = await wire.record();
    visit.note("record", { ...record, data: JSON.parse(record.data ?? "") });
  }
}

describe("over HTTP a relay is like a lone server", () => {
  const same = suiteTwins();

  same("on every route, for every caller, and in its errors", async (visit) => {
    const { paths } = (await visit.ask("GET /v1/openapi.json")).json;
    for (const [pattern, operations] of Object.entries<object>(paths)) {
      for (const method of OWN_ROUTES.includes(pattern) ? [] : Object.keys(operations)) {
        await visit.create("pond");
        await visit.command("pond", "valve", { name: "tap", opening: 1 });
        await visit.command("pond", "step", { ticks: 3 });
        await visit.command("pond", "pause");
        await tryRoute(visit, method.toUpperCase(), pattern);
        if (!pattern.endsWith("resume")) await visit.ask("GET /v1/worlds/pond");
        for (const world of ["pond", "twin"]) await visit.ask(`DELETE /v1/worlds/${world}`);
      }
    }
    for (const path of ["/", "/w/pond", "/w/pond/dashboard", "/sluice.js", "/nothing"])
      await visit.ask(`GET ${path}`, undefined, null);
  });

  same("in what one door shows at once of what was done through the other", async (visit) => {
    const look = async () => {
      for (const path of ["", "/pond", "/pond/status", "/pond/events"])
        await visit.ask(`GET /v1/worlds${path}`, undefined, ADMIN, visit.otherDoor);
    };
    await visit.create("pond");
    await look();
    await visit.ask("PUT /v1/worlds/pond?paused=1", POND, ADMIN, visit.otherDoor);
    await visit.ask("PUT /v1/worlds/pond?paused=1&replace=1&scene=dam");
    await look();
    await visit.ask("DELETE /v1/worlds/pond");
    await look();
  });

  same("in keys, through either door", async (visit) => {
    await visit.create("pond");
    const open = { name: "tap", opening: 1, key: "once" };
    await visit.command("pond", "valve", open);
    await visit.command("pond", "step", { ticks: 2, key: "two" });
    await visit.command("pond", "step", { ticks: 2, key: "two" });
    for (const body of [open, { ...open, opening: 0 }])
      for (const token of [ADMIN, PLAYER])
        await visit.ask("POST /v1/worlds/pond/valve", body, token, visit.otherDoor);
    await visit.ask("GET /v1/worlds/pond/journal");
  });

  same("in saving, loading, rewinding and forking", async (visit) => {
    await visit.create("pond");
    const watcher = await visit.open("pond", {}, visit.otherDoor);
    const travels: [string, object?][] = [
      ["valve", { name: "tap", opening: 1 }],
      ["step", { ticks: 6 }],
      ["save", { name: "six" }],
      ["step", { ticks: 6 }],
      ["rewind", { tick: 9 }],
      ["load", { name: "six" }],
      ["fork", { world: "twin" }],
      ["save", { name: "six", forget: true }],
      ["reset"],
    ];
    for (const [op, body] of travels) {
      await visit.command("pond", op, body);
      await visit.command("pond", "pause");
      await visit.ask("GET /v1/worlds/pond");
    }
    await watcher.next(({ op }) => op === "reset");
    await watcher.ask({ op: "sample", at: [] });
    await visit.command("twin", "step", { ticks: 2 });
    await visit.ask("GET /v1/worlds/twin", undefined, ADMIN, visit.otherDoor);
    await visit.ask("POST /v1/worlds/pond/fork", { world: "twin" });
  });

  same("in events, polled and streamed, of one world and of all", async (visit) => {
    const { position } = (await visit.door.get("/v1/events")).json;
    for (const world of ["east", "west"]) await visit.create(world, goalScene());
    await scoreGoal(visit.door, "east");
    await visit.command("east", "pause");
    const streams: Wire[] = [];
    for (const [path, ...headers] of [
      ["/v1/worlds/east/events"],
      ["/v1/worlds/east/events", "Last-Event-ID: 1"],
      ["/v1/worlds/east/events?after=99"],
      [`/v1/events?after=${position}`],
    ]) {
      const wire = await Wire.open(visit.otherDoor);
      wire.sendHead(`GET ${path}`, "Accept: text/event-stream", ...headers);
      visit.noteAnswer("a stream", await wire.answer());
      streams.push(wire);
    }
    for (const world of ["west", "east"]) {
      await scoreGoal(visit.door, world);
      await visit.command(world, "pause");
    }
    for (const [index, wire] of streams.entries())
      await noteRecords(visit, wire, [2, 3, 3, 6][index] ?? 0);

    for (const after of [0, 3, 99]) await visit.ask(`GET /v1/worlds/east/events?after=${after}`);
    await visit.ask("DELETE /v1/worlds/east");
    await noteRecords(visit, streams[0] as Wire, 1);
    for (const token of [ADMIN, signToken({ role: "view", world: "west" })])
      await visit.ask(`GET /v1/events?after=${position}`, undefined, token);
    await visit.create("east", goalScene());
    for (const { socket } of streams) socket.destroy();
  });

  same("in ending a world at its ttl", async (visit) => {
    await visit.create("pond");
    const socket = await visit.open("pond", {}, visit.otherDoor);
    await visit.ask("PUT /v1/worlds/pond?paused=1&replace=1&ttl=0.5", POND);
    visit.note("the close", await socket.closed());
    await eventually(
      "its end",
      async () => (await visit.door.get("/v1/worlds/pond")).status === 404,
    );
    visit.noteAnswer("a handshake", await Socket.refusal(visit.otherDoor, "pond"));
  });

  same("with a scene, a frame, a field and a checkpoint above NATS's limit", async (visit) => {
    const objects = { noise: { type: "fill", image: noiseImage(640) } };
    const scene = { kind: "grid", size: [1, 1], cells: [32, 32], dye_cells: [640, 640], objects };
    await visit.create("large", scene);
    await visit.command("large", "step");
    const socket = await visit.open("large", { query: "fields=dye" }, visit.otherDoor);
    const frame = visit.note("the frame", await socket.nextOf("frame"));
    const inParts = await visit.open("large", { query: "fields=dye&max_message=500000" });
    await visit.hear(inParts, "part", 3);

    await visit.command("large", "save", { name: "noisy" });
    await visit.command("large", "load", { name: "noisy" });
    for (const each of [socket, inParts]) await visit.hear(each, "change");
    const sizes = [frame.data.length, JSON.stringify(socket.hello).length];
    for (const file of ["fields/dye.npy", "checkpoint"])
      sizes.push((await visit.ask(`GET /v1/worlds/large/${file}`)).bytes.length);
    assert.ok(Math.min(...sizes) > MEBIBYTE, `${sizes}`);

    const object = { type: "fill", image: noiseImage(490) };
    await visit.command("large", "put", { name: "more", object });
    for (const each of [socket, inParts]) await visit.hear(each, "change");
  });
});
