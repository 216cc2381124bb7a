import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { goalScene, scoreGoal } from "./support/goals.ts";
import { temporaryFolder } from "./support/program.ts";
import { assertFailure, type Json, Server, startServer, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";
import { Wire } from "./support/wire.ts";

async function listen(server: Server, path: string, ...headers: string[]): Promise<Wire> {
  const wire = await Wire.open(server);
  wire.sendHead(`GET ${path}`, "Accept: text/event-stream", ...headers);
  assert.equal((await wire.answer()).status, 200);
  return wire;
}

async function listenAs(server: Server, token: string): Promise<Wire> {
  const wire = await Wire.open(server);
  const head = wire.head("GET /v1/events?after=0", "Accept: text/event-stream");
  wire.socket.write(head.replace(server.admin, token));
  assert.equal((await wire.answer()).status, 200);
  return wire;
}

async function nextData(wire: Wire): Promise<Json> {
  return JSON.parse((await wire.record()).data ?? "");
}

const placeOf = ({ world, seq }: Json) => `${world}/${seq}`;

describe("the events of all worlds", () => {
  test("resume after a position, through a deletion and a crash", async (t) => {
    const data = temporaryFolder();
    const first = await new Server().start({ data });
    const [a, b] = [await first.createWorld(goalScene()), await first.createWorld(goalScene())];
    await scoreGoal(first, a);
    const live = await listen(first, "/v1/events");
    assert.equal(await live.readUntil("\n\n"), "id: 2");
    await scoreGoal(first, b);
    const { id, data: text = "" } = await live.record();
    assert.deepEqual([id, placeOf(JSON.parse(text))], ["3", `${b}/1`]);
    await first.request("DELETE", `/v1/worlds/${b}`);
    first.program.child.kill("SIGKILL");
    await first.program.outcome();

    const second = await startServer(t, { data });
    const resumed = await listen(second, "/v1/events?after=0", `Last-Event-ID: ${id}`);
    await scoreGoal(second, a);
    const expected = [`${b}/2`, `${a}/3`, `${a}/4`];
    for (const place of expected) assert.equal(placeOf(await nextData(resumed)), place);
    const { events, ...rest } = (await second.get("/v1/events?after=3")).json;
    assert.deepEqual([events.map(placeOf), rest], [expected, { position: 6, more: false }]);

    await second.stop();
    assert.equal((await nextData(resumed)).error.code, "unavailable");
  });

  test("are only those that the caller may view, for as long as it may", async (t) => {
    const server = await startServer(t);
    const [a, b] = [await server.createWorld(goalScene()), await server.createWorld(goalScene())];
    await scoreGoal(server, a);
    await scoreGoal(server, b);
    const placesFor = async (token: string | null) =>
      (await server.get("/v1/events", { token })).json.events.map(placeOf);
    assert.deepEqual(await placesFor(server.token("view", { world: b })), [`${b}/1`, `${b}/2`]);
    assert.deepEqual(await placesFor(null), []);
    await server.command(b, "kick", { player: "ann" });
    assert.deepEqual(await placesFor(server.token("play", { sub: "ann" })), [`${a}/1`, `${a}/2`]);

    const brief = await listenAs(
      server,
      server.token("view", { world: b, exp: Date.now() / 1e3 + 2 }),
    );
    assert.equal(placeOf(await nextData(brief)), `${b}/1`);
    assert.equal(placeOf(await nextData(brief)), `${b}/2`);
    assert.equal((await nextData(brief)).error.code, "unauthenticated");
    await brief.closed();
  });

  test("need a role", async (t) => {
    const server = await startServer(t, { args: ["--anonymous", "none"] });
    assertFailure(await server.get("/v1/events", { token: null }), 401, "unauthenticated", /token/);
  });
});

describe("a gap", () => {
  const server = suiteServer();

  test("is reported on every transport, and what is kept follows it", async () => {
    const scene = goalScene();
    const names = Array.from({ length: 1000 }, (_, index) => `goal-${index}`);
    Object.assign(scene.objects, Object.fromEntries(names.map((n) => [n, scene.objects.goal])));
    const world = await server.createWorld(scene);
    for (let goals = 0; goals < 9; goals++) await scoreGoal(server, world);
    const last = 9 * 2 * 1001;

    const path = `/v1/worlds/${world}/events?after=5`;
    const gap = { after: 5, next: last - 4096 + 1 };
    const polled = (await server.get(path)).json;
    assert.deepEqual([polled.gap, polled.events[0].seq], [gap, gap.next]);
    const stream = await listen(server, path);
    assert.deepEqual(await nextData(stream), { type: "gap", world, ...gap });
    assert.equal((await nextData(stream)).seq, gap.next);
    const socket = await Socket.open(server, world, { query: "after=5" });
    assert.deepEqual(await socket.next(() => true), { type: "gap", world, ...gap });
    assert.equal((await socket.next(() => true)).seq, gap.next);

    const gapOfAll = { after: 5, next: last - 16384 + 1 };
    let page = (await server.get("/v1/events?after=5")).json;
    assert.deepEqual(page.gap, gapOfAll);
    const seqs = page.events.map((event: Json) => event.seq);
    while (page.more) {
      page = (await server.get(`/v1/events?after=${page.position}`)).json;
      seqs.push(...page.events.map((event: Json) => event.seq));
    }
    const kept = Array.from({ length: 16384 }, (_, index) => gapOfAll.next + index);
    assert.deepEqual(seqs, kept);
    const all = await listen(server, "/v1/events", "Last-Event-ID: 5");
    assert.deepEqual(await nextData(all), { type: "gap", ...gapOfAll });
    for (const seq of kept) assert.equal((await nextData(all)).seq, seq);

    const ahead = (await server.get("/v1/events?after=99999")).json;
    assert.deepEqual([ahead.gap, ahead.position], [{ after: 99999, next: last + 1 }, last]);
  });
});
