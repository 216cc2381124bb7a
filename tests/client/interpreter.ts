// Stands between a server and its WebSocket clients, and adds what only a cluster would say.

import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import { encode } from "@msgpack/msgpack";
import WebSocket, { WebSocketServer } from "ws";
import type { Server } from "../server/support/server.ts";

export class Interpreter {
  url = "";
  readonly #listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  readonly #wantsJson = new WeakSet<WebSocket>();

  static async start(t: TestContext, server: Server): Promise<Interpreter> {
    const interpreter = new Interpreter();
    const listener = interpreter.#listener;
    listener.on("connection", (client, { url = "", headers: { authorization } }) => {
      if (url.includes("format=json")) interpreter.#wantsJson.add(client);
      const headers = authorization ? { authorization } : {};
      const upstream = new WebSocket(server.url.replace("http", "ws") + url, { headers });
      upstream.on("message", (bytes, binary) => client.send(bytes, { binary }));
      client.on("message", (bytes, binary) => upstream.send(bytes, { binary }));
      client.on("close", () => upstream.terminate());
      for (const socket of [client, upstream]) socket.on("error", () => client.terminate());
    });
    t.after(() => {
      interpreter.cut();
      listener.close();
    });
    await once(listener, "listening");
    interpreter.url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
    return interpreter;
  }

  say(message: object): void {
    for (const client of this.#listener.clients)
      client.send(this.#wantsJson.has(client) ? JSON.stringify(message) : encode(message));
  }

  sayAvailable(world: string, available: boolean): void {
    this.say({ type: "service", world, available, message: "as the test says" });
  }

  cut(): void {
    for (const client of this.#listener.clients) client.terminate();
  }
}
