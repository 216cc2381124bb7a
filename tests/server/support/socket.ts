// A WebSocket client that keeps what it receives until a test asks for it.

import { EventEmitter, once } from "node:events";
import { decode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { withDeadline } from "./program.ts";
import { type Answer, type Json, type Server, toAnswer } from "./server.ts";

export interface SocketOptions {
  /** An admin's unless given. Null sends none. */
  token?: string | null;
  query?: string;
  headers?: Record<string, string>;
  protocols?: string[];
}

export interface Closure {
  code: number;
  reason: string;
}

function dial(server: Server, world: string, options: SocketOptions): WebSocket {
  const { token = server.admin, query, headers, protocols } = options;
  const parts = [token !== null && `token=${token}`, query].filter(Boolean);
  const url = `${server.url.replace("http", "ws")}/v1/worlds/${world}/ws?${parts.join("&")}`;
  return new WebSocket(url, protocols, { headers });
}

export class Socket {
  hello: Json;
  /** What has come and has not been taken, oldest first. */
  readonly unread: Json[] = [];
  /** The messages that came as binary. */
  readonly binary = new WeakSet<object>();
  #closure: Closure | undefined;
  #lastId = 0;
  readonly #news = new EventEmitter();

  private constructor(readonly ws: WebSocket) {
    ws.on("message", (bytes: Buffer, isBinary) => {
      const message = isBinary ? decode(bytes) : JSON.parse(bytes.toString());
      if (isBinary) this.binary.add(message);
      this.unread.push(message);
      this.#news.emit("any");
    });
    ws.on("close", (code, reason) => {
      this.#closure = { code, reason: reason.toString() };
      this.#news.emit("any");
    });
  }

  static async open(server: Server, world: string, options: SocketOptions = {}): Promise<Socket> {
    const socket = new Socket(dial(server, world, options));
    await withDeadline(once(socket.ws, "open"), "the handshake");
    socket.hello = await socket.next(() => true);
    return socket;
  }

  /** The HTTP answer to a handshake that must fail. */
  static refusal(server: Server, world: string, options: SocketOptions = {}): Promise<Answer> {
    const refused = new Promise<Answer>((done, fail) => {
      const ws = dial(server, world, options).on("error", fail);
      ws.on("open", () => fail(new Error("the handshake succeeded")));
      ws.on("unexpected-response", async (_, response) => {
        const pieces: Buffer[] = [];
        for await (const piece of response) pieces.push(piece);
        done(toAnswer(response.statusCode ?? 0, response.headers, Buffer.concat(pieces)));
      });
    });
    return withDeadline(refused, "the refusal");
  }

  /** Takes the oldest message that fits, waiting for one if need be. */
  async next(fits: (message: Json) => boolean): Promise<Json> {
    for (;;) {
      const index = this.unread.findIndex(fits);
      if (index >= 0) return this.unread.splice(index, 1)[0];
      if (this.#closure) throw new Error(`the socket closed: ${JSON.stringify(this.#closure)}`);
      await withDeadline(once(this.#news, "any"), `a message for which ${fits}`);
    }
  }

  nextOf(type: string): Promise<Json> {
    return this.next((message) => message.type === type);
  }

  nextFailure(): Promise<Json> {
    return this.next((message) => message.ok === false);
  }

  /** Sends a command as JSON, and returns its reply. */
  ask(command: object): Promise<Json> {
    const id = `ask-${++this.#lastId}`;
    this.ws.send(JSON.stringify({ ...command, id }));
    return this.next((message) => message.id === id);
  }

  async closed(): Promise<Closure> {
    while (!this.#closure) await withDeadline(once(this.#news, "any"), "the socket to close");
    return this.#closure;
  }
}
