// Kills a server under load, again and again, and compares what its clients were told with a run
// that was never broken. SLUICE_CRASH_ROUNDS sets how often, and SLUICE_CRASH_SEED when.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith, type Program, sluice } from "./support/program.ts";
import { type Json, Server } from "./support/server.ts";
import { Socket } from "./support/socket.ts";

const ROUNDS = Number(process.env.SLUICE_CRASH_ROUNDS ?? 5);
const IN_FLIGHT = 4;

const OBJECTS = `size: [1, 1]
tick_rate: 120
objects:
  tap: {type: emitter, circle: {center: [0.5, 0.6], radius: 0.15}, dye: [1, 0, 0], opening: 0}
  paddle: {type: obstacle, box: {min: [0.6, 0.1], max: [0.9, 0.2]}, motion: {spin: 4}}
  dial: {type: probe, input: 0}
  speed: {type: probe, box: {min: [0, 0], max: [1, 1]}, measure: speed}
  high: {type: trigger, probe: dial, above: 0.5, then: [{op: valve, name: tap, opening: 1}]}
  low: {type: trigger, probe: dial, below: 0.5, hold: 0.01, then: [{op: valve, name: tap, opening: 0}]}
  fast: {type: trigger, probe: speed, above: 0.15, then: [{op: remove, name: rock}]}
`;
const SCENES = {
  "grid.yaml": "kind: grid\ncells: [16, 16]\nparams: {velocity_decay: 3}\n",
  "liquid.yaml": "kind: liquid\nspacing: 0.1\ncapacity: 60\n",
};

let seed = Number(process.env.SLUICE_CRASH_SEED ?? 1);
function draw(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

function drawCommand(): object {
  const at = [0.2 + 0.6 * draw(), 0.2 + 0.6 * draw()];
  const choice = draw();
  if (choice < 0.4) return { op: "set", name: "dial", values: { input: draw() } };
  if (choice < 0.5)
    return {
      op: "put",
      name: "rock",
      object: { type: "obstacle", circle: { center: at, radius: 0.05 } },
    };
  return { op: "force", at, radius: 0.2, velocity: [draw() - 0.5, draw() - 0.5], seconds: 0.05 };
}

/** A game server that retries what was not answered, and resumes its events. */
class Game {
  readonly acknowledged: Json[] = [];
  readonly events: Json[] = [];
  readonly #unanswered = new Map<number, object>();
  #lastId = 0;
  #socket!: Socket;
  isPlaying = true;

  constructor(readonly world: string) {}

  async connect(server: Server): Promise<void> {
    const query = `format=json&after=${this.events.length}`;
    this.#socket = await Socket.open(server, this.world, { query });
    const { hello, ws, unread } = this.#socket;
    assert.ok(hello.seq >= this.events.length, "an event that was seen is gone");
    assert.ok(hello.tick + 2 >= (this.acknowledged.at(-1)?.tick ?? 0), "ticks were lost");
    const read = () => {
      for (const message of unread.splice(0)) this.#take(message);
    };
    ws.on("error", () => {}).on("message", read);
    for (const id of this.#unanswered.keys()) this.#send(id);
    read();
    while (this.isPlaying && this.#unanswered.size < IN_FLIGHT) this.#play();
  }

  async until(isDone: () => boolean): Promise<void> {
    while (!isDone()) await new Promise((done) => this.#socket.ws.once("message", done));
  }

  isAnswered = () => this.#unanswered.size === 0;
  closed = () => this.#socket.closed();

  #send(id: number): void {
    const text = JSON.stringify({ ...this.#unanswered.get(id), id, key: `${id}` });
    this.#socket.ws.send(text, () => {});
  }

  #play(): void {
    this.#unanswered.set(++this.#lastId, drawCommand());
    this.#send(this.#lastId);
  }

  #take(message: Json): void {
    assert.notEqual(message.type, "gap");
    if (message.type === "event") assert.equal(message.seq, this.events.push(message));
    if (message.type) return;
    assert.ok(message.ok, JSON.stringify(message));
    this.acknowledged.push({ ...this.#unanswered.get(message.id), tick: message.tick });
    this.#unanswered.delete(message.id);
    const socket = this.#socket;
    setTimeout(() => this.isPlaying && socket === this.#socket && this.#play(), 10 * draw());
  }
}

async function kill(program: Program): Promise<void> {
  program.child.kill("SIGKILL");
  assert.doesNotMatch((await program.outcome()).stderr, /corrupt|cannot|another device/);
}

async function compareWithUnbrokenRun(server: Server, game: Game, cwd: string): Promise<string> {
  await game.until(game.isAnswered);
  await server.command(game.world, "pause");
  await server.command(game.world, "step");
  const live = (await server.get(`/v1/worlds/${game.world}`)).json;
  await game.until(() => game.events.length === live.seq);

  const lines = game.acknowledged.map((command) => `${JSON.stringify(command)}\n`);
  writeFileSync(join(cwd, "commands"), lines.join(""));
  const flags = ["--backend", "cpu", "--commands", "commands", "--ticks", `${live.tick}`];
  const { status, stdout, stderr } = await sluice(["run", `${game.world}.yaml`, ...flags], { cwd });
  assert.equal(status, 0, stderr);
  const unbroken = JSON.parse(stdout);
  const timeless = (events: Json[]) => events.map((event) => ({ ...event, utc: null }));
  assert.ok(game.events.length >= ROUNDS);
  assert.deepEqual(timeless(game.events), timeless(unbroken.events));
  assert.equal(live.hash, unbroken.hash);
  return `${game.world}: ${lines.length} commands, ${live.seq} events, ${live.tick} ticks`;
}

test("kill -9 loses nothing that was acknowledged, and repeats no event", async (t) => {
  const files = Object.entries(SCENES).map(([name, settings]) => [name, `${settings}${OBJECTS}`]);
  const cwd = folderWith(Object.fromEntries(files));
  const args = [...Object.keys(SCENES), "--checkpoint-every", "0.07", "--history", "0.3"];
  const options = { args, cwd, data: join(cwd, "data") };
  const games = [new Game("grid"), new Game("liquid")];

  for (let round = 0; round < ROUNDS; round++) {
    const server = await new Server().start(options);
    for (const game of games) {
      await game.connect(server);
      const seen = game.events.length;
      await game.until(() => game.events.length > seen);
    }
    await sleep(200 * draw());
    await kill(server.program);
    for (const game of games) await game.closed();

    // And once more, around the time that it recovers.
    const recovering = Server.launch(options);
    await sleep(60 * draw());
    await kill(recovering);
  }

  const server = await new Server().start(options);
  t.after(() => server.stop());
  for (const game of games) game.isPlaying = false;
  for (const game of games) await game.connect(server);
  for (const game of games) t.diagnostic(await compareWithUnbrokenRun(server, game, cwd));
});
