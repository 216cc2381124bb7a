// A bare TCP connection, for requests that an HTTP library would not send as they are.

import { EventEmitter, once } from "node:events";
import { connect, type Socket } from "node:net";
import { withDeadline } from "./program.ts";
import { type Answer, type Server, toAnswer } from "./server.ts";

export class Wire {
  /** What has come and has not been taken, a character for each byte. */
  unread = "";
  #isClosed = false;
  readonly #news = new EventEmitter();

  private constructor(
    readonly socket: Socket,
    readonly server: Server,
  ) {
    socket.setEncoding("latin1").on("data", (text) => {
      this.unread += text;
      this.#news.emit("any");
    });
    // A reset is a close too, and "close" follows it.
    socket.on("error", () => {});
    socket.on("close", () => {
      this.#isClosed = true;
      this.#news.emit("any");
    });
  }

  static async open(server: Server, localAddress = "127.0.0.1"): Promise<Wire> {
    const wire = new Wire(connect({ port: server.port, host: "127.0.0.1", localAddress }), server);
    await withDeadline(once(wire.socket, "connect"), "the connection");
    return wire;
  }

  /** The head of an admin's request, such as `head("GET /healthz", "Accept: text/html")`. */
  head(request: string, ...headers: string[]): string {
    const usual = [
      `Host: 127.0.0.1:${this.server.port}`,
      `Authorization: Bearer ${this.server.admin}`,
    ];
    return [`${request} HTTP/1.1`, ...usual, ...headers, "", ""].join("\r\n");
  }

  sendHead(request: string, ...headers: string[]): void {
    this.socket.write(this.head(request, ...headers));
  }

  async #wait(isReady: () => boolean, what: string): Promise<void> {
    while (!isReady()) {
      if (this.#isClosed) throw new Error(`closed before ${what}, with: ${this.unread}`);
      await withDeadline(once(this.#news, "any"), what);
    }
  }

  #take(length: number): string {
    const taken = this.unread.slice(0, length);
    this.unread = this.unread.slice(length);
    return taken;
  }

  /** Takes what comes up to the end of the mark, and returns it without the mark. */
  async readUntil(mark: string): Promise<string> {
    await this.#wait(() => this.unread.includes(mark), JSON.stringify(mark));
    return this.#take(this.unread.indexOf(mark) + mark.length).slice(0, -mark.length);
  }

  /** Takes one response. A stream's records are left unread. */
  async answer(): Promise<Answer> {
    const [statusLine = "", ...lines] = (await this.readUntil("\r\n\r\n")).split("\r\n");
    const headers = Object.fromEntries(
      lines
        .map((line) => line.split(": "))
        .map(([name = "", value]) => [name.toLowerCase(), value]),
    );
    const length = Number(headers["content-length"] ?? 0);
    await this.#wait(() => this.unread.length >= length, "the body");
    const body = Buffer.from(this.#take(length), "latin1");
    return toAnswer(Number(statusLine.split(" ")[1]), headers, body);
  }

  /** Takes the next record of an event stream that has data, as its fields by name. */
  async record(): Promise<Record<string, string>> {
    const lines = (await this.readUntil("\n\n")).split("\n");
    const fields = lines.map((line) => line.match(/^(\w+): ?(.*)$/)?.slice(1)).filter((f) => f);
    const record = Object.fromEntries(fields as string[][]);
    return "data" in record ? record : this.record();
  }

  closed(): Promise<void> {
    return this.#wait(() => this.#isClosed, "the close");
  }
}
