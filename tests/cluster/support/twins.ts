// Runs one script against a lone server and against a cluster's relays, and compares what it noted.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, before, test } from "node:test";
import { type Answer, type Json, POND, Server } from "../../server/support/server.ts";
import { Socket, type SocketOptions } from "../../server/support/socket.ts";
import { signToken } from "../../server/support/tokens.ts";
import { Cluster } from "./cluster.ts";

export const ADMIN = signToken({ role: "admin", sub: "ada" });
export const PLAYER = signToken({ role: "play", sub: "pat" });
export const VIEWER = signToken({ role: "view", sub: "vic" });

// These differ between two runs of one server too, so only their types are compared.
const PASSING = new Set(
  "utc connection expires token link step_ms passes real_time_factor late_ticks".split(" "),
);

const digest = (bytes: Uint8Array | string) =>
  `${bytes.length} bytes, ${createHash("sha256").update(bytes).digest("hex")}`;

function settle(value: Json): Json {
  if (ArrayBuffer.isView(value))
    return digest(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  if (typeof value === "string" && value.length > 4096) return digest(value);
  if (Array.isArray(value)) return value.map(settle);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [
      key,
      PASSING.has(key) ? typeof each : settle(each),
    ]),
  );
}

/** One run of a script. In a cluster its two doors are different relays. */
export class Visit {
  readonly notes: [label: string, value: Json][] = [];
  readonly #sockets: Socket[] = [];

  constructor(
    readonly door: Server,
    readonly otherDoor: Server,
  ) {}

  note<T>(label: string, value: T): T {
    this.notes.push([label, settle(value)]);
    return value;
  }

  noteAnswer(label: string, answer: Answer): Answer {
    const { status, headers, bytes, json } = answer;
    const length = json ? undefined : headers["content-length"];
    const kept = { ...headers, date: undefined, "content-length": length };
    const isText = /^text|jsonl$/.test(headers["content-type"] ?? "");
    this.note(label, { status, headers: kept, body: json ?? (isText ? `${bytes}` : bytes) });
    return answer;
  }

  /** As in `ask("GET /v1/worlds")`. */
  async ask(request: string, body?: unknown, token: string | null = ADMIN, door = this.door) {
    const [method = "", path = ""] = request.split(" ");
    return this.noteAnswer(request, await door.request(method, path, { body, token }));
  }

  /** A command that must succeed. */
  async command(world: string, op: string, body?: unknown): Promise<Json> {
    const { status, json } = await this.ask(`POST /v1/worlds/${world}/${op}`, body);
    assert.equal(status, 200, JSON.stringify(json));
    return json;
  }

  async create(world: string, scene: unknown = POND): Promise<void> {
    const { status, bytes } = await this.ask(`PUT /v1/worlds/${world}?paused=1`, scene);
    assert.equal(status, 201, bytes.toString());
  }

  async open(world: string, options: SocketOptions = {}, door = this.door): Promise<Socket> {
    const socket = await Socket.open(door, world, { token: ADMIN, ...options });
    this.#sockets.push(socket);
    this.note("hello", socket.hello);
    return socket;
  }

  /** Notes the next so many messages of a type. */
  async hear(socket: Socket, type: string, count = 1): Promise<void> {
    for (let index = 0; index < count; index++) this.note(type, await socket.nextOf(type));
  }

  /** Notes the replies, events and changes that no script took, and deletes every world. */
  async end(): Promise<void> {
    for (const { ws, unread } of this.#sockets) {
      ws.terminate();
      const isSure = ({ type }: Json) => [undefined, "event", "change", "gap"].includes(type);
      this.note("left unread", unread.filter(isSure));
    }
    for (const { name } of (await this.door.get("/v1/worlds")).json.worlds)
      await this.door.request("DELETE", `/v1/worlds/${name}`);
  }
}

/** Starts both for a suite, and returns its way to declare a test. */
export function suiteTwins(): (name: string, script: (visit: Visit) => Promise<void>) => void {
  const [lone, cluster] = [new Server(), new Cluster()];
  before(() => Promise.all([lone.start({ args: ["--empty"] }), cluster.start()]));
  after(() => Promise.all([lone.stop(), cluster.stop()]));

  return (name, script) =>
    test(name, async () => {
      const [expected, found] = [new Visit(lone, lone), new Visit(...cluster.relays)];
      for (const visit of [expected, found]) await script(visit).finally(() => visit.end());
      for (const [index, note] of expected.notes.entries()) {
        const label = `${index}: ${note[0]}`;
        assert.deepEqual({ label, ...found.notes[index] }, { label, ...note });
      }
      assert.equal(found.notes.length, expected.notes.length);
    });
}
