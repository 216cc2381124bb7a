// A real server on a free loopback port, for one test or one suite.

import assert from "node:assert/strict";
import { type IncomingHttpHeaders, request } from "node:http";
import { after, before, type TestContext } from "node:test";
import { Nats } from "./nats.ts";
import {
  type LaunchOptions,
  type Outcome,
  Program,
  temporaryFolder,
  withDeadline,
} from "./program.ts";
import { type Claims, SECRET, signToken } from "./tokens.ts";

// biome-ignore lint/suspicious/noExplicitAny: what the server sent is for the test to check
export type Json = any;

/** A small world with a tap that, once opened, enters the goal within a few ticks. */
export const POND = {
  kind: "grid",
  size: [2, 1],
  cells: [32, 16],
  objects: {
    tap: {
      type: "emitter",
      circle: { center: [0.5, 0.5], radius: 0.2 },
      dye: [1, 0, 0],
      opening: 0,
    },
    ink: { type: "probe", circle: { center: [0.5, 0.5], radius: 0.1 }, measure: "ink" },
    goal: { type: "trigger", probe: "ink", above: 0.5 },
  },
};

export interface ServerOptions extends LaunchOptions {
  /** Scenes and flags. With no scene it serves the gallery, which needs no token. */
  args?: string[];
  /** A new folder unless given. */
  data?: string;
  backend?: string;
}

export interface RequestOptions {
  /** An admin's unless given. Null sends none. */
  token?: string | null;
  /** Text and bytes go as they are, and anything else as JSON. None has a Content-Type. */
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  /** Undefined unless the answer is JSON. */
  json: Json;
}

export function toAnswer(status: number, headers: IncomingHttpHeaders, bytes: Buffer): Answer {
  const isJson = headers["content-type"] === "application/json" && bytes.length > 0;
  return { status, headers, bytes, json: isJson ? JSON.parse(bytes.toString()) : undefined };
}

const natsByFolder = new Map<string | undefined, Nats>();

/**
 * With SLUICE_CLUSTER=each, every server is a cluster of one node, whose port reaches its worlds
 * through NATS as a relay's does. One that is given the same folder again gets the same NATS.
 */
async function clusterFlags({ data }: ServerOptions): Promise<string[]> {
  if (process.env.SLUICE_CLUSTER !== "each") return [];
  const nats = (data && natsByFolder.get(data)) || ((await Nats.startGroup(1))[0] as Nats);
  natsByFolder.set(data, nats);
  nats.unref();
  return ["--nats", nats.url];
}

export class Server {
  /** Without a final slash. */
  url = "";
  port = 0;
  program!: Program;
  readonly admin = signToken({ role: "admin" });
  #worldCount = 0;

  /** Does not wait for it to serve. */
  static launch(options: ServerOptions = {}): Program {
    const { args = [], data = temporaryFolder(), backend = "cpu", env, ...launch } = options;
    const fixed = ["--listen", "127.0.0.1:0", "--backend", backend, "--threads", "1"];
    return new Program(["serve", ...fixed, "--data", data, ...args], {
      env: { SLUICE_SECRET: SECRET, ...env },
      ...launch,
    });
  }

  async start(options: ServerOptions = {}): Promise<this> {
    const args = [...(options.args ?? []), ...(await clusterFlags(options))];
    return this.attach(Server.launch({ ...options, args }));
  }

  /** Waits for the program to serve. */
  async attach(program: Program): Promise<this> {
    this.program = program;
    const [, url = "", port] = await this.program.prints(/Serving at (https?:\S+:(\d+))\/\r?\n/);
    this.url = url;
    this.port = Number(port);
    return this;
  }

  /** Fails unless the server exits with 0 and no sanitizer has spoken. It may be called again. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<Outcome> {
    this.program.child.kill(signal);
    const outcome = await this.program.outcome();
    assert.equal(outcome.status, 0, outcome.stderr);
    return outcome;
  }

  token(role: string, claims: Claims = {}): string {
    return signToken({ role, ...claims });
  }

  request(method: string, path: string, options: RequestOptions = {}): Promise<Answer> {
    const { token = this.admin, body } = options;
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    const bytes = Buffer.from(isRaw ? body : (JSON.stringify(body) ?? ""));
    const headers = {
      ...(token !== null && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { "content-length": bytes.length }),
      ...options.headers,
    };
    const answered = new Promise<Answer>((done, fail) => {
      const sent = request(this.url, { method, path, headers, agent: false }, (response) => {
        const pieces: Buffer[] = [];
        response.on("data", (piece) => pieces.push(piece)).on("error", fail);
        response.on("end", () =>
          done(toAnswer(response.statusCode ?? 0, response.headers, Buffer.concat(pieces))),
        );
      });
      sent.on("error", fail).end(bytes);
    });
    return withDeadline(answered, `${method} ${path}`);
  }

  get(path: string, options?: RequestOptions): Promise<Answer> {
    return this.request("GET", path, options);
  }

  /** Posts one command's arguments. */
  command(world: string, op: string, body?: unknown, token?: string | null): Promise<Answer> {
    return this.request("POST", `/v1/worlds/${world}/${op}`, { body, token });
  }

  /** Creates a world under a new name, and returns the name. */
  async createWorld(scene: unknown = POND, { paused = true } = {}): Promise<string> {
    const name = `world-${++this.#worldCount}`;
    const answer = await this.request("PUT", `/v1/worlds/${name}?paused=${paused}`, {
      body: scene,
    });
    assert.equal(answer.status, 201, answer.bytes.toString());
    return name;
  }
}

/** A server that stops with the test. */
export async function startServer(t: TestContext, options?: ServerOptions): Promise<Server> {
  const server = await new Server().start(options);
  t.after(() => server.stop());
  return server;
}

/** A server that the tests of one `describe` share. */
export function suiteServer(options?: ServerOptions): Server {
  const server = new Server();
  before(() => server.start(options));
  after(() => server.stop());
  return server;
}

export function assertFailure(answer: Answer, status: number, code: string, message: RegExp): void {
  assert.equal(answer.status, status, answer.bytes.toString());
  assert.equal(answer.json.ok, false);
  assert.equal(answer.json.error.code, code);
  assert.match(answer.json.error.message, message);
}
