import assert from "node:assert/strict";
import { describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { connect } from "../../web_client/client/index.ts";
import { goalScene, scoreGoal } from "../server/support/goals.ts";
import { eventually, withDeadline } from "../server/support/program.ts";
import { type Json, POND } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { signToken } from "../server/support/tokens.ts";
import { ADMIN, PLAYER, suiteTwins, VIEWER, type Visit } from "./support/twins.ts";

const GUEST = "guest=a-secret-of-a-guest";
const SWARM = { kind: "swarm", size: [2, 1], count: 200 };
const TAP = { ...POND.objects.tap, opening: 1, velocity: [1, 0.2] };
const DISC = (x: number) => ({ circle: { center: [x, 0.5], radius: 0.15 } });

const KINDS: [scene: Json, field: string][] = [
  [{ ...POND, objects: { tap: TAP } }, "dye"],
  [
    {
      kind: "pipes",
      size: [2, 1],
      cells: [32, 16],
      objects: {
        main: { type: "pipe", box: { min: [0, 0.3], max: [2, 0.7] } },
        red: { type: "inlet", ...DISC(0.2), flow: 0.5, dye: [1, 0, 0] },
        drain: { type: "outlet", ...DISC(1.8) },
      },
    },
    "dye",
  ],
  [
    {
      kind: "liquid",
      size: [2, 1],
      spacing: 0.05,
      objects: { drop: { type: "fill", ...DISC(1) } },
    },
    "position",
  ],
  [SWARM, "position"],
];

/** Sends the commands as one array, and notes the reply to each. */
async function sendAll(visit: Visit, socket: Socket, commands: object[]): Promise<void> {
  socket.ws.send(encode(commands.map((command, id) => ({ ...command, id }))));
  for (const id of commands.keys()) visit.note("a reply", await socket.next((m) => m.id === id));
}

/** Decodes the frames of a few ticks with the client library. */
async function decodeTicks(visit: Visit, field: string, codec: "plain" | "compact") {
  const client = await connect({ url: visit.otherDoor.url, token: ADMIN, world: "w", WebSocket });
  const next = (wanted: number) =>
    field === "position"
      ? client.next("particles", ({ tick }) => tick === wanted).then((seen) => seen.positions)
      : client.next("cells", ({ tick }) => tick === wanted).then((seen) => seen.values());
  const pictures: Float32Array[] = [];
  try {
    client.subscribe({ fields: [field], codec });
    for (const tick of [1, 2, 3, 4]) {
      const shown = next(tick);
      if (tick > 1) await client.send({ op: "step" });
      pictures.push(await withDeadline(shown, `a picture of tick ${tick}`));
    }
  } finally {
    client.close();
  }
  return pictures;
}

function rootMeanSquare(values: Float32Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}

describe("on a WebSocket a relay is like a lone server", () => {
  const same = suiteTwins();

  same("in its hello and its refusals", async (visit) => {
    await visit.create("pond");
    const limited = signToken({ role: "play", ops: ["dye"], dye: [0, 1, 0], world: "pond" });
    for (const token of [ADMIN, PLAYER, VIEWER]) await visit.open("pond", { token });
    for (const door of [visit.door, visit.otherDoor])
      await visit.open("pond", { token: limited, query: `format=json&${GUEST}` }, door);
    for (const query of ["fields=nothing", "rate=0", "after=x", "format=xml", "guest=short"])
      visit.noteAnswer(query, await Socket.refusal(visit.door, "pond", { query }));
    visit.noteAnswer("no token", await Socket.refusal(visit.door, "pond", { token: null }));
    visit.noteAnswer("no world", await Socket.refusal(visit.door, "absent"));
  });

  same("in replies, failures and changes", async (visit) => {
    await visit.create("pond");
    const socket = await visit.open("pond", { token: PLAYER });
    const watcher = await visit.open("pond", { query: "format=json" }, visit.otherDoor);
    for (const command of [
      { op: "put", name: "rock", object: { type: "obstacle", ...DISC(1.5) } },
      { op: "move", name: "rock", to: [1.4, 0.4], seconds: 0.5 },
      { op: "valve", name: "tap", opening: 0.5, key: "half" },
      { op: "valve", name: "tap", opening: 0.5, key: "half" },
      { op: "valve", name: "tap", opening: 1, key: "half" },
      { op: "remove", name: "rock" },
      { op: "remove", name: "tap" },
      { op: "reset" },
      { op: "force", at: [1, 0.5], velocity: [900, 0] },
      { op: "subscribe", fields: ["nothing"] },
      { op: "ack", tick: 0 },
      { op: "ack" },
      { op: "sample", at: [[0.5, 0.5]] },
      { op: "unknown" },
    ])
      visit.note(command.op, await socket.ask(command));
    const flood = JSON.stringify(Array(4097).fill({ op: "cursor" }));
    for (const text of ["{", "7", '{"op": "remove", "name": "absent"}', flood]) {
      socket.ws.send(text);
      visit.note("a failure", await socket.nextFailure());
    }
    for (const each of [socket, watcher]) await visit.hear(each, "change", 4);
  });

  same("in arrays that hold a subscribe, all or none", async (visit) => {
    await visit.create("pond");
    const socket = await visit.open("pond");
    const [open, watch] = [{ op: "valve", name: "tap", opening: 1 }, { op: "subscribe" }];
    await sendAll(visit, socket, [
      { ...watch, fields: ["pressure"] },
      { ...open, name: "absent" },
    ]);
    await sendAll(visit, socket, [open, { ...watch, fields: ["nothing"] }]);
    await visit.ask("GET /v1/worlds/pond");
    await sendAll(visit, socket, [open, { ...watch, fields: ["dye"] }, { op: "ack", tick: 0 }]);
    await visit.hear(socket, "change");
    await visit.hear(socket, "frame");
    await sendAll(visit, socket, [{ op: "step" }, { ...watch, summary: 60 }]);
    visit.note("a summary", await socket.next((m) => m.type === "summary" && m.tick === 1));
    await visit.hear(socket, "event");
    assert.ok(!socket.unread.some(({ field }) => field === "pressure"));
  });

  same("in events after a seq, and in gaps", async (visit) => {
    await visit.create("goal", goalScene());
    await scoreGoal(visit.door, "goal");
    await visit.command("goal", "pause");
    const resumed = await visit.open("goal", { query: "after=1" }, visit.otherDoor);
    const beyond = await visit.open("goal", { query: "after=99" });
    await visit.hear(beyond, "gap");
    await scoreGoal(visit.door, "goal");
    await visit.hear(resumed, "event", 3);
    await visit.hear(beyond, "event", 2);
    visit.note("the reply", await beyond.ask({ op: "subscribe", after: 3 }));
    await visit.hear(beyond, "event");
    for (const each of [resumed, beyond])
      for (const _ of [1, 2]) await each.next(({ type }) => type === "change");
  });

  same("in presence, across doors", async (visit) => {
    await visit.create("pond");
    const near = await visit.open("pond", { token: PLAYER });
    const token = signToken({ role: "play" });
    const far = await visit.open("pond", { token, query: GUEST }, visit.otherDoor);
    assert.notEqual(near.hello.connection, far.hello.connection);
    await far.ask({ op: "cursor", at: [1, 0.5], name: "Far" });
    for (const socket of [near, far]) {
      const { cursors } = visit.note("presence", await socket.next((m) => m.cursors?.length));
      assert.equal(cursors[0].connection, far.hello.connection);
    }
    await visit.ask("GET /v1/worlds/pond/status");
    near.unread.length = 0;
    far.ws.close();
    visit.note("presence", await near.next(({ count, cursors }) => count === 1 && !cursors.length));
  });

  same("in kicks, at every door", async (visit) => {
    await visit.create("pond");
    const doors = [visit.door, visit.otherDoor];
    const sockets: Socket[] = [];
    for (const door of doors) sockets.push(await visit.open("pond", { token: PLAYER }, door));
    await visit.command("pond", "kick", { player: "pat" });
    for (const socket of sockets) visit.note("the close", await socket.closed());
    for (const door of doors) {
      const { status } = await Socket.refusal(door, "pond", { token: PLAYER });
      const sample = await door.command("pond", "sample", { at: [] }, PLAYER);
      const events = await door.get("/v1/worlds/pond/events", { token: PLAYER });
      visit.note("refusals", [status, sample.status, events.status]);
    }
    await visit.command("pond", "kick", { player: "pat", seconds: 0 });
    await visit.open("pond", { token: PLAYER }, visit.otherDoor);
  });

  same("when its world is replaced by another kind, and deleted", async (visit) => {
    await visit.create("pond");
    const socket = await visit.open("pond", { query: "fields=velocity" }, visit.otherDoor);
    await visit.hear(socket, "frame");
    await visit.ask("PUT /v1/worlds/pond?replace=1&paused=1", SWARM);
    await visit.hear(socket, "change");
    visit.note("the reply", await socket.ask({ op: "subscribe", fields: ["position"] }));
    visit.note("a frame", await socket.next(({ field }) => field === "position"));
    await visit.ask("DELETE /v1/worlds/pond");
    visit.note("the close", await socket.closed());
  });

  same("when a token ends", async (visit) => {
    await visit.create("pond");
    const token = signToken({ role: "view", sub: "brief", exp: Math.ceil(Date.now() / 1000) + 3 });
    visit.note("the close", await (await visit.open("pond", { token })).closed());
  });

  same(
    "in removing a transient attractor once its owner has no socket at any door",
    async (visit) => {
      await visit.create("swarm", SWARM);
      const watcher = await visit.open("swarm");
      const first = await visit.open("swarm", { token: PLAYER });
      const second = await visit.open("swarm", { token: PLAYER }, visit.otherDoor);
      const other = await visit.open("swarm", { token: signToken({ role: "play", sub: "oz" }) });
      const object = { type: "attractor", point: [1, 0.5], transient: true };
      await first.ask({ op: "put", name: "stays", object });
      await other.ask({ op: "put", name: "goes", object });
      for (const socket of [watcher, first, second, other]) await visit.hear(socket, "change", 2);

      first.ws.close();
      await first.closed();
      other.ws.close();
      for (const socket of [watcher, second]) await visit.hear(socket, "change");
      await visit.ask("GET /v1/worlds/swarm");
      second.ws.close();
      await visit.hear(watcher, "change");
    },
  );

  same("in letting a world sleep while nobody is at any door", async ({ door, otherDoor }) => {
    const world = await door.createWorld({ ...POND, idle: "pause" }, { paused: false });
    const readTick = async () => (await door.get(`/v1/worlds/${world}/status`)).json.tick;
    const standsStill = async () => {
      const tick = await readTick();
      await sleep(500);
      return (await readTick()) === tick;
    };
    await eventually("the world to sleep", standsStill);
    const socket = await Socket.open(otherDoor, world, { query: "summary=10" });
    // That is longer than a command alone would keep it awake.
    await socket.next(({ type, tick }) => type === "summary" && tick > socket.hello.tick + 150);
    socket.ws.close();
    await eventually("the world to sleep again", standsStill);
  });

  for (const [scene, field] of KINDS) {
    same(`in the frames of ${scene.kind} worlds`, async (visit) => {
      const sizes: number[][] = [];
      for (const codec of ["plain", "compact"] as const) {
        await visit.create("w", scene);
        await visit.command("w", "step");
        const pictures = await decodeTicks(visit, field, codec);
        // Which compact frames start afresh depends on the clock, and so does their rounding.
        visit.note(codec, codec === "plain" ? pictures : pictures[0]);
        sizes.push(pictures.map(rootMeanSquare));
        await visit.ask("DELETE /v1/worlds/w");
      }
      const [plain = [], compact = []] = sizes;
      const isNear = (size: number, index: number) =>
        Math.abs(size / (plain[index] ?? 0) - 1) < 0.05;
      assert.ok(compact.every(isNear), `${compact} against ${plain}`);
    });
  }
});
