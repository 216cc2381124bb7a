// A world in use through both relays, whose clients keep all that they hear, to be judged after
// a fault.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { type Client, connect } from "../../../web_client/client/index.ts";
import { eventually, folderWith, sluice } from "../../server/support/program.ts";
import type { Json, Server } from "../../server/support/server.ts";
import { Socket } from "../../server/support/socket.ts";
import { Wire } from "../../server/support/wire.ts";
import type { Cluster } from "./cluster.ts";
import { numberOf, Writer } from "./writer.ts";

export const WORLD = "match";
const ROUTE = `/v1/worlds/${WORLD}`;

function flip(threshold: object, input: number, rest: object): object {
  const then = [{ op: "set", name: "dial", values: { input } }];
  return { type: "trigger", probe: "dial", ...threshold, hold: 0.2, then, ...rest };
}

/** Its two triggers turn the dial for each other, for ever. */
export function matchScene(trigger: object = {}): object {
  const objects = {
    tap: { type: "emitter", circle: { center: [0.3, 0.5], radius: 0.15 }, dye: [1, 0, 0] },
    paddle: { type: "obstacle", box: { min: [0.5, 0.2], max: [0.9, 0.3] }, motion: { spin: 4 } },
    mark: { type: "probe", input: 0 },
    dial: { type: "probe", input: 0 },
    high: flip({ above: 0.5 }, 0, trigger),
    low: flip({ below: 0.5 }, 1, trigger),
  };
  const params = { velocity_decay: 3, dye_decay: 1 };
  return { kind: "grid", size: [1, 1], cells: [16, 16], tick_rate: 30, params, objects };
}

async function openStream(server: Server, path: string): Promise<Wire> {
  const wire = await Wire.open(server);
  wire.sendHead(`GET ${path}`, "Accept: text/event-stream");
  assert.equal((await wire.answer()).status, 200);
  return wire;
}

const ofType = (messages: Json[], type: string) => messages.filter((each) => each.type === type);

const isAway = (messages: Json[]) => ofType(messages, "service").at(-1)?.available === false;

/**
 * The messages of an event stream, up to the event with that `seq` and the end of any outage, which
 * is told after the events that were missed in it.
 */
async function readStream(wire: Wire, lastSeq: number): Promise<Json[]> {
  const messages: Json[] = [];
  while (ofType(messages, "event").at(-1)?.seq !== lastSeq || isAway(messages)) {
    const { event = "event", data = "" } = await wire.record();
    messages.push(JSON.parse(data));
    assert.equal(messages.at(-1).type, event, data);
  }
  return messages;
}

/** How many outages the messages tell of. Each must have been announced once, and have ended. */
function countOutages(messages: Json[]): number {
  const told = ofType(messages, "service");
  for (const [index, { world, available }] of told.entries())
    assert.deepEqual([world, available], [WORLD, index % 2 === 1], JSON.stringify(told));
  assert.equal(told.length % 2, 0, `an outage never ended: ${JSON.stringify(told)}`);
  return told.length / 2;
}

export class Match {
  writer!: Writer;
  /** Of plain frames, one on each relay. */
  viewers: Socket[] = [];
  #client!: Client;
  #shownTick = 0;
  #worldStream!: Wire;
  #allStream!: Wire;
  /** What went wrong for the client library, or in asking for /healthz. */
  readonly #troubles: unknown[] = [];
  #isOver = false;

  constructor(private readonly cluster: Cluster) {}

  async begin(): Promise<void> {
    const { relays } = this.cluster;
    const created = await relays[0].request("PUT", ROUTE, { body: matchScene() });
    assert.equal(created.status, 201, created.bytes.toString());
    const query = "fields=dye&rate=10&after=0";
    for (const relay of relays) this.viewers.push(await Socket.open(relay, WORLD, { query }));
    this.#worldStream = await openStream(relays[1], `${ROUTE}/events?after=0`);
    this.#allStream = await openStream(relays[0], "/v1/events?after=0");
    await this.#watchCompactFrames(relays[1]);
    for (const relay of relays) this.#askForHealth(relay).catch((why) => this.#troubles.push(why));

    const socket = await Socket.open(relays[0], WORLD);
    this.writer = new Writer([
      (command) => socket.ask(command),
      async ({ op, ...body }) => (await relays[1].command(WORLD, op, body)).json,
    ]);
    await this.goesOn();
  }

  /** Waits for new replies, and for frames and events that are later still. */
  async goesOn(): Promise<void> {
    const tick = await this.writer.progress();
    for (const { unread } of this.viewers) {
      for (const type of ["frame", "event"]) {
        const hasCome = () => ofType(unread, type).at(-1)?.tick > tick;
        await this.writer.until(`a ${type} after tick ${tick}`, hasCome);
      }
    }
    await this.writer.until("a compact frame", () => this.#shownTick > tick);
  }

  /** Waits until these viewers have been told that the world is away. */
  async isMissed(viewers = this.viewers): Promise<void> {
    const isTold = ({ unread }: Socket) => isAway(unread);
    await this.writer.until("word that the world is away", () => viewers.every(isTold));
  }

  /** Ends the match, and returns the fewest outages that any client of the second relay heard of. */
  async judge(): Promise<number> {
    const [relay] = this.cluster.relays;
    await this.goesOn();
    await this.writer.finish();
    const live = await this.#halt();
    const { events } = (await relay.get(`${ROUTE}/events`)).json;
    assert.deepEqual(
      events.map(({ seq }: Json) => seq),
      Array.from({ length: live.seq }, (_, index) => index + 1),
    );
    await this.#compareWithUnbrokenRun(await this.#checkJournal(), live, events);
    assert.deepEqual((await relay.get("/v1/events")).json.events, events);

    const hasAll = ({ unread }: Socket) => ofType(unread, "event").at(-1)?.seq >= live.seq;
    await eventually("the last event", () => this.viewers.every(hasAll));
    const heard = this.viewers.map(({ unread }) => unread);
    heard.push(await readStream(this.#worldStream, live.seq));
    for (const messages of [...heard, await readStream(this.#allStream, live.seq)]) {
      assert.deepEqual(ofType(messages, "event"), events);
      assert.deepEqual(ofType(messages, "gap"), []);
    }
    for (const { ws, unread } of this.viewers) {
      assert.equal(ws.readyState, WebSocket.OPEN);
      assert.ok(ofType(unread, "frame").every(({ epoch }) => epoch === live.epoch));
    }
    assert.deepEqual(this.#troubles, []);
    return Math.min(...heard.map(countOutages).slice(1));
  }

  end(): void {
    this.#isOver = true;
    this.writer?.abandon();
    this.#client?.close();
  }

  async #watchCompactFrames({ url, admin }: Server): Promise<void> {
    this.#client = await connect({ url, token: admin, world: WORLD, WebSocket });
    this.#client.on("cells", ({ tick }) => {
      this.#shownTick = tick;
    });
    this.#client.on("status", (status) => this.#troubles.push(status));
    this.#client.on("failure", (error) => this.#troubles.push(error));
    this.#client.subscribe({ fields: ["dye"], codec: "compact", rate: 10 });
  }

  async #askForHealth(relay: Server): Promise<void> {
    while (!this.#isOver) {
      const { status } = await relay.get("/healthz");
      assert.ok(status === 200 || status === 503, `/healthz answered ${status}`);
      await sleep(200);
    }
  }

  /** Pauses the world with nothing left to apply, and returns its report. */
  async #halt(): Promise<Json> {
    const [relay] = this.cluster.relays;
    for (const op of ["pause", "step"]) {
      const isDone = async () => (await relay.command(WORLD, op, { key: op })).status === 200;
      await eventually(`the world to ${op}`, isDone);
    }
    // A change is answered once all before it is stored, the step's events too.
    await relay.command(WORLD, "pause");
    return (await relay.get(ROUTE)).json;
  }

  /** It must hold each acknowledged command once, at the tick of its reply, and no other. */
  async #checkJournal(): Promise<Json[]> {
    const text = (await this.cluster.relays[1].get(`${ROUTE}/journal`)).bytes.toString();
    const lines = text.split("\n").filter(Boolean);
    const journal = lines.map((line) => JSON.parse(line));
    const list = (commands: Json[]) =>
      commands.map((each) => `${numberOf(each)} at ${each.tick}`).sort();
    assert.deepEqual(list(journal), list(this.writer.acknowledged));
    return journal;
  }

  /** So no write of a former owner has counted, and no event was made twice or left out. */
  async #compareWithUnbrokenRun(journal: Json[], live: Json, events: Json[]): Promise<void> {
    const cwd = folderWith({
      [`${WORLD}.json`]: JSON.stringify(matchScene()),
      commands: journal.map(({ base, ...command }) => `${JSON.stringify(command)}\n`).join(""),
    });
    const flags = ["--backend", "cpu", "--commands", "commands", "--ticks", `${live.tick}`];
    const { status, stdout, stderr } = await sluice(["run", `${WORLD}.json`, ...flags], { cwd });
    assert.equal(status, 0, stderr);
    const unbroken = JSON.parse(stdout);
    const timeless = (all: Json[]) => all.map((event) => ({ ...event, utc: null }));
    assert.deepEqual(timeless(events), timeless(unbroken.events));
    assert.equal(live.hash, unbroken.hash);
  }
}
