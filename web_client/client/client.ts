import { decode } from "@msgpack/msgpack";
import type { Cells } from "./cells.ts";
import { type CommandOf, type Op, type Reply, SluiceError, type Subscription } from "./commands.ts";
import { encodeMessage, encodeRequest } from "./encoding.ts";
import { eventsOf } from "./event-queue.ts";
import type { Command } from "./generated.ts";
import { getJson, routeUrl, type Server, worldRoute } from "./http.ts";
import { Listeners } from "./listeners.ts";
import type {
  Answer,
  Change,
  Frame,
  Gap,
  Hello,
  Message,
  Presence,
  Service,
  Summary,
  WorldEvent,
} from "./messages.ts";
import type { Picture } from "./particles.ts";
import { Parts } from "./parts.ts";
import { Pulse } from "./pulse.ts";
import { Receiver } from "./receiver.ts";
import type { Reception } from "./reception.ts";
import { mergeSubscriptions } from "./subscriptions.ts";
import { World } from "./world.ts";

const PROTOCOL = 1;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
// More than this waiting to be sent means a stalled link, where late strokes are worse than none.
const MAX_UNSENT_BYTES = 64 * 1024;

export interface ClientOptions extends Server {
  world: string;
  subscription?: Subscription;
  /** An earlier client's `guest`, to be the same player again. */
  guest?: string;
  /** Starts with the events after this `seq`, rather than with the next one. */
  after?: number;
  /** Gives a token before each reconnection, so that the client outlives its first. */
  renewToken?: () => string | Promise<string>;
  /** For /sluice.js before Node 22: the class from `ws`. The npm package needs none. */
  WebSocket?: new (
    url: string,
  ) => unknown;
}

/** `refused` and `closed` are final. */
export type Status =
  | { state: "connecting" | "open" | "reconnecting" | "closed" }
  | { state: "refused"; error: SluiceError };

export interface ClientEvents {
  status: Status;
  /** After `isAvailable` has changed. */
  service: Service;
  /** After each connection and each change. */
  world: World;
  change: Change;
  event: WorldEvent;
  /** Some events that were asked for are no longer kept. */
  gap: Gap;
  summary: Summary;
  /** Without this client's own cursor. */
  presence: Presence;
  /** As it came, still compressed. */
  frame: Frame;
  /** A frame of a grid or of a swarm's map, decoded. Each field's come in order. */
  cells: Cells;
  /** The particles of one tick, decoded. Subscribe to `position`, and to any other fields. */
  particles: Picture;
  /** The refusal of something that nobody waits for: a `post`, the subscription, or a frame. */
  failure: SluiceError;
}

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: SluiceError): void;
}

const unavailable = (message: string) => new SluiceError({ code: "unavailable", message });

/**
 * A connection to one world. When it drops, it comes back by itself as the same player, with the
 * same subscription, and gets the events that it missed.
 */
export class Client extends Listeners<ClientEvents> {
  status: Status = { state: "connecting" };
  /** False while a cluster has lost touch with the world, though the connection is open. */
  isAvailable = true;
  /** Undefined until the first connection opens. */
  world?: World;
  /** The secret that keeps a caller without a name the same player. */
  guest?: string;

  readonly #options: ClientOptions;
  readonly #waiters = new Map<number, Waiter>();
  readonly #parts = new Parts();
  readonly #receiver = new Receiver({
    showCells: (cells) => this.emit("cells", cells),
    showParticles: (picture) => this.emit("particles", picture),
    wantsParticles: () => this.isHeard("particles"),
    report: (error) => this.emit("failure", error),
    post: (ack) => this.post(ack),
    send: (ack) => this.send(ack),
    resubscribe: () => this.#resubscribe(),
  });
  readonly #pulse = new Pulse({
    ask: () => this.#receiver.knock(),
    isSending: () => Boolean(this.#socket?.bufferedAmount),
    giveUp: () => void this.#recover(),
  });
  readonly #subscriptions = new Map<object, Subscription>();
  #subscription?: Subscription;
  #socket?: WebSocket;
  #lastSeq?: number;
  #lastId = 0;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer?: ReturnType<typeof setTimeout>;

  constructor(options: ClientOptions) {
    super();
    const after = options.after ?? 0;
    if (!/^\d+$/.test(String(after))) {
      throw new RangeError(`after must be 0 or the seq of an event, not ${after}`);
    }
    this.#options = { ...options };
    if (options.subscription) this.subscribe(options.subscription);
    this.#lastSeq = options.after;
    this.guest = options.guest;
    this.#open();
  }

  get reception(): Reception {
    return this.#receiver.reception;
  }

  /**
   * Sends a command and waits for its reply. It is never sent again: if the connection drops first,
   * the promise fails with `unavailable`, and the command may or may not have been applied.
   */
  async send<O extends Op>(command: CommandOf<O>): Promise<Reply<CommandOf<O>>> {
    const id = ++this.#lastId;
    this.#write(encodeRequest({ ...command, id }));
    return this.#reply(id) as Promise<Reply<CommandOf<O>>>;
  }

  /** Like `send`, for commands that are applied in one tick, all or none. */
  async sendAll(commands: Command[]): Promise<Reply[]> {
    const numbered = commands.map((command) => ({ ...command, id: ++this.#lastId }));
    this.#write(encodeRequest(numbered));
    return Promise.all(numbered.map(({ id }) => this.#reply(id)));
  }

  /** Sends commands for one tick and waits for nothing. A link that is down or stalled drops them. */
  post(...commands: Command[]): void {
    if (this.#isClear && commands.length > 0) this.#write(encodeMessage(commands));
  }

  /** Like `post`. It resolves to the tick that applies them, or to undefined if none does. */
  async deliver(...commands: Command[]): Promise<number | undefined> {
    if (!this.#isClear || commands.length === 0) return undefined;
    try {
      return (await this.sendAll(commands))[0]?.tick;
    } catch (error) {
      if (!(error instanceof SluiceError)) throw error;
      if (this.status.state === "open") this.emit("failure", error);
      return undefined;
    }
  }

  /**
   * Replaces an owner's subscription, on this connection and on later ones. The server is asked for
   * all that the owners want between them.
   */
  subscribe(subscription: Subscription, owner: object = this): void {
    this.#subscriptions.set(owner, subscription);
    this.#mergeSubscriptions();
  }

  unsubscribe(owner: object = this): void {
    if (this.#subscriptions.delete(owner)) this.#mergeSubscriptions();
  }

  /**
   * Every event from this call on, however slowly they are taken. It ends when the client is
   * closed, and fails on a refusal, or with the code `gap` where events were lost.
   */
  events(): AsyncGenerator<WorldEvent, void> {
    return eventsOf(this);
  }

  /** Ends the connection, and the workers that decode its frames. */
  close(): void {
    this.#end({ state: "closed" });
  }

  /** A socket starts to close some time before it says so. */
  get #isOpen(): boolean {
    return this.status.state === "open" && this.#socket?.readyState === this.#socket?.OPEN;
  }

  get #isClear(): boolean {
    const isStalled = (this.#socket?.bufferedAmount ?? 0) > MAX_UNSENT_BYTES;
    return this.#isOpen && this.isAvailable && !isStalled;
  }

  get #route(): string {
    return worldRoute(this.#options.world);
  }

  #open(): void {
    const url = routeUrl(this.#options, `${this.#route}/ws`);
    url.protocol = url.protocol.replace("http", "ws");
    const query = { token: this.#options.token, guest: this.guest, after: this.#lastSeq };
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
    }

    const socket = new (this.#options.WebSocket ?? WebSocket)(url.href) as WebSocket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      this.#pulse.hear();
      this.reception.noteMessage(data.byteLength);
      this.#receive(decode(data) as Message);
    };
    socket.onclose = () => void this.#recover();
    // A close always follows, but `ws` throws an error that has no listener.
    socket.onerror = () => {};
    this.#socket = socket;
  }

  #write(message: Uint8Array<ArrayBuffer>): void {
    if (!this.#isOpen) throw unavailable("not connected");
    this.#socket?.send(message);
  }

  #reply(id: number): Promise<Reply> {
    return new Promise((resolve, reject) => this.#waiters.set(id, { resolve, reject }));
  }

  #receive(message: Message): void {
    switch (message.type) {
      case "hello":
        this.#greet(message);
        break;
      case "change":
        this.#change(message);
        break;
      case "event":
        this.#lastSeq = message.seq;
        this.emit("event", message);
        break;
      case "gap":
        this.#lastSeq = message.next - 1;
        this.emit("gap", message);
        break;
      case "service":
        this.#noteService(message);
        break;
      case "presence":
        message.cursors = message.cursors.filter((c) => c.connection !== this.world?.connection);
        this.emit("presence", message);
        break;
      case "summary":
        this.emit("summary", message);
        break;
      case "frame":
        this.emit("frame", message);
        if (this.world && this.#socket) this.#receiver.take(message, this.world);
        break;
      case "part": {
        const whole = this.#parts.add(message);
        if (whole) this.#receive(decode(whole) as Message);
        break;
      }
      case undefined:
        this.#settle(message);
    }
  }

  #greet(hello: Hello): void {
    if (hello.protocol !== PROTOCOL) {
      const message = `the server speaks protocol ${hello.protocol}, and this client ${PROTOCOL}`;
      this.#end({ state: "refused", error: new SluiceError({ code: "protocol", message }) });
      return;
    }
    this.#lastSeq ??= hello.seq;
    this.#retryMs = FIRST_RETRY_MS;
    this.guest = hello.guest;
    this.world = new World(hello);
    this.#pulse.start();
    this.#noteService({ type: "service", world: hello.world, available: true });
    this.#setStatus({ state: "open" });
    this.#resubscribe();
    this.emit("world", this.world);
  }

  #noteService(service: Service): void {
    this.#receiver.forgetTicks();
    if (service.available === this.isAvailable) return;
    this.isAvailable = service.available;
    this.emit("service", service);
  }

  #change(change: Change): void {
    if (!this.world) return;
    this.world.apply(change);
    this.emit("change", change);
    this.emit("world", this.world);
  }

  #mergeSubscriptions(): void {
    this.#subscription = mergeSubscriptions([...this.#subscriptions.values()]);
    this.#receiver.keepOnly(this.#subscription.fields ?? []);
    this.#resubscribe();
  }

  #resubscribe(): void {
    if (this.#subscription && this.#isOpen) {
      this.#write(encodeMessage({ op: "subscribe", ...this.#subscription }));
    }
  }

  #settle(answer: Answer): void {
    const id = answer.id ?? 0;
    const waiter = this.#waiters.get(id);
    this.#waiters.delete(id);
    if (answer.ok) waiter?.resolve(answer);
    else if (waiter) waiter.reject(new SluiceError(answer.error));
    else this.emit("failure", new SluiceError(answer.error));
  }

  async #recover(): Promise<void> {
    const wasOpen = this.status.state === "open";
    this.#drop();
    if (wasOpen) this.#setStatus({ state: "reconnecting" });

    const isRenewed = await this.#renewToken();
    const error = wasOpen || !isRenewed ? undefined : await this.#askForRefusal();
    if (this.status.state === "closed") return;
    if (error) {
      this.#end({ state: "refused", error });
      return;
    }
    // The jitter spreads out the clients of a server that has just come back.
    this.#retryTimer = setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  /** Whoever issues tokens may be down for a while too, which is no reason to give up. */
  async #renewToken(): Promise<boolean> {
    try {
      this.#options.token = (await this.#options.renewToken?.()) ?? this.#options.token;
      return true;
    } catch (error) {
      this.emit("failure", unavailable(`the token could not be renewed: ${error}`));
      return false;
    }
  }

  /** A browser hides why a WebSocket was refused, so this asks over HTTP. */
  async #askForRefusal(): Promise<SluiceError | undefined> {
    const route = this.guest ? `${this.#route}?guest=${this.guest}` : this.#route;
    const outcome = await getJson(this.#options, route).catch((error: unknown) => error);
    return outcome instanceof SluiceError ? outcome : undefined;
  }

  #drop(): void {
    this.#pulse.stop();
    this.#receiver.stop();
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    for (const { reject } of this.#waiters.values()) reject(unavailable("the connection closed"));
    this.#waiters.clear();
  }

  #end(status: Status): void {
    clearTimeout(this.#retryTimer);
    this.#drop();
    this.#setStatus(status);
    this.endWaits(status.state === "refused" ? status.error : unavailable("the client was closed"));
  }

  #setStatus(status: Status): void {
    this.status = status;
    this.emit("status", status);
  }
}

/** Resolves once the world has said hello. Waits for a server that is down; fails on a refusal. */
export async function connect(options: ClientOptions): Promise<Client> {
  const client = new Client(options);
  const status = await client.next("status");
  if (status.state === "refused") throw status.error;
  return client;
}
