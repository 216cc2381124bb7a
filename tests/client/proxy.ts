// A reverse proxy on loopback, with a path prefix and a line that a test can cut.

import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { type AddressInfo, connect } from "node:net";
import type { Duplex } from "node:stream";
import type { TestContext } from "node:test";
import type { Server } from "../server/support/server.ts";

export class ReverseProxy {
  /** With the prefix, and without a final slash. */
  url = "";
  readonly #sockets = new Set<Duplex>();
  #isCut = false;

  private constructor(
    private readonly server: Server,
    private readonly prefix: string,
  ) {}

  static async start(t: TestContext, server: Server, prefix: string): Promise<ReverseProxy> {
    const proxy = new ReverseProxy(server, prefix);
    const listener = createServer()
      .on("connection", (socket) => proxy.#keep(socket))
      .on("request", (incoming, response) => proxy.#forward(incoming, response))
      .on("upgrade", (incoming, socket) => proxy.#tunnel(incoming, socket))
      .listen(0, "127.0.0.1");
    t.after(() => {
      proxy.cut();
      listener.close();
    });
    await once(listener, "listening");
    proxy.url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}${prefix}`;
    return proxy;
  }

  /** Drops every connection, and each new one until `mend`. */
  cut(): void {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend(): void {
    this.#isCut = false;
  }

  #keep(socket: Duplex): void {
    this.#sockets.add(socket);
    socket.on("error", () => socket.destroy()).on("close", () => this.#sockets.delete(socket));
    if (this.#isCut) socket.destroy();
  }

  /** What lacks the prefix goes to a path that the server does not have. */
  #path({ url = "" }: IncomingMessage): string {
    return url.startsWith(`${this.prefix}/`) ? url.slice(this.prefix.length) : "/outside";
  }

  #forward(incoming: IncomingMessage, response: ServerResponse): void {
    const { method, headers } = incoming;
    const options = { method, headers, path: this.#path(incoming), agent: false };
    const forwarded = request(this.server.url, options, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(forwarded.on("error", () => response.destroy()));
  }

  #tunnel(incoming: IncomingMessage, socket: Duplex): void {
    const upstream = connect(this.server.port, "127.0.0.1");
    this.#keep(upstream);
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}`);
    upstream.write([`GET ${this.#path(incoming)} HTTP/1.1`, ...headers, "", ""].join("\r\n"));
    socket.pipe(upstream).pipe(socket);
  }
}
