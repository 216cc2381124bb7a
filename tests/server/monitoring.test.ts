import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, type TestContext, test } from "node:test";
import { folderWith, PATIENCE_MS, withDeadline } from "./support/program.ts";
import {
  assertFailure,
  type Json,
  POND,
  Server,
  startServer,
  suiteServer,
} from "./support/server.ts";
import { Socket } from "./support/socket.ts";

const POLL_MS = 100;

/** The samples, by their names with their labels. */
async function scrape(server: Server, token = server.token("view")): Promise<Map<string, number>> {
  const lines = (await server.get("/metrics", { token })).bytes.toString().trimEnd().split("\n");
  const samples = lines
    .filter((line) => !line.startsWith("#"))
    .map((line) => line.split(/ (?=\S+$)/));
  return new Map(samples.map(([name = "", value]) => [name, Number(value)]));
}

/** Starts Prometheus with the shipped configuration, and returns its address. */
async function startPrometheus(t: TestContext, server: Server): Promise<string> {
  const configuration = readFileSync("deploy/prometheus.yml", "utf8")
    .replace("8080", String(server.port))
    .replace("5s", "200ms");
  const cwd = folderWith({
    "prometheus.yml": configuration,
    "sluice-token": `${server.token("view")}\n`,
  });
  const flags = [
    `--config.file=${join(cwd, "prometheus.yml")}`,
    `--storage.tsdb.path=${cwd}/data`,
    "--web.listen-address=127.0.0.1:0",
  ];
  const child = spawn("prometheus", flags, { cwd });
  t.after(async () => {
    child.kill("SIGKILL");
    await once(child, "close");
  });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  while (!log.includes("ready to receive web requests"))
    await withDeadline(once(child.stderr, "data"), "Prometheus to start");
  return `http://${log.match(/Listening on.*?(127\.0\.0\.1:[1-9]\d*)/)?.[1]}`;
}

/** Waits until a query gives a series whose value is a number. */
async function awaitSeries(url: string, query: string): Promise<Json[]> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const answer: Json = await (
      await fetch(`${url}/api/v1/query?${new URLSearchParams({ query })}`)
    ).json();
    assert.equal(answer.status, "success", `${query}: ${answer.error}`);
    if (answer.data.result.some(({ value }: Json) => Number.isFinite(Number(value[1]))))
      return answer.data.result;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  assert.fail(`${query} never gave a series`);
}

describe("/metrics", () => {
  const server = suiteServer({ args: ["maze", "plant", "lock", "school"] });

  test("it needs the view role, shows a token only its own world, and wakes none", async () => {
    assertFailure(await server.get("/metrics", { token: null }), 401, "unauthenticated", /token/);
    const own = await scrape(server, server.token("view", { world: "maze" }));
    assert.ok([...own.keys()].every((name) => name.includes('{world="maze"')));
    assert.equal((await scrape(server)).get('sluice_tick_seconds_count{world="maze"}'), 0);
  });

  test("promtool accepts it, whatever a probe is labelled", async () => {
    const label = 'a "b" \\ {c="d"} 1\n# é';
    const objects = {
      "a-b": { type: "probe", input: 1e-7, label },
      a_b: { type: "probe", input: -2, unit: "m³/s" },
    };
    const world = await server.createWorld({ ...POND, objects });
    for (const each of [world, "plant", "lock", "school"]) {
      await server.command(each, "pause");
      await server.command(each, "step", { ticks: 2 });
    }
    const { bytes, headers } = await server.get("/metrics");
    assert.match(headers["content-type"] ?? "", /^text\/plain; version=0\.0\.4/);
    const checked = spawnSync("promtool", ["check", "metrics"], { input: bytes, encoding: "utf8" });
    assert.deepEqual([checked.status, checked.stderr], [0, ""]);
    const samples = await scrape(server);
    assert.equal(samples.get(`sluice_probe_value{world="${world}",probe="a-b"}`), 1e-7);
    assert.equal(samples.get(`sluice_probe_value{world="${world}",probe="a_b"}`), -2);
    assert.equal(
      samples.get(`sluice_probe_info{world="${world}",probe="a-b",label=${JSON.stringify(label)}}`),
      1,
    );
  });

  test("it counts ticks, viewers, bytes, events and refusals", async () => {
    const world = await server.createWorld();
    const before = await scrape(server);
    assert.equal(before.has(`sluice_probe_value{world="${world}",probe="ink"}`), false);
    const socket = await Socket.open(server, world, { query: "fields=dye" });
    await socket.ask({ op: "valve", name: "tap", opening: 1 });
    await socket.ask({ op: "valve", name: "tip", opening: 1 });
    await server.command(world, "valve", { name: "tap", opening: 2 });
    await socket.ask({ op: "step", ticks: 30 });
    await socket.nextOf("event");
    const { data } = await socket.next(({ type, tick }) => type === "frame" && tick === 30);

    const after = await scrape(server);
    const own = (name: string) => after.get(`sluice_${name}{world="${world}"}`);
    assert.deepEqual(
      ["tick_seconds_count", "viewers", "events_total", "world_paused"].map(own),
      [30, 1, 1, 1],
    );
    assert.ok(Number(own("sent_bytes_total")) > data.length);
    assert.equal(after.get(`sluice_trigger_entered{world="${world}",trigger="goal"}`), 1);
    for (const labels of [
      'transport="websocket",code="not_found"',
      'transport="http",code="invalid_argument"',
    ]) {
      const name = `sluice_refusals_total{${labels}}`;
      assert.equal(Number(after.get(name)) - Number(before.get(name)), 1, name);
    }
  });

  test("a viewer that stops acknowledging frames has some dropped", async () => {
    const world = await server.createWorld(POND, { paused: false });
    const socket = await Socket.open(server, world, { query: "fields=dye&summary=10" });
    const first = await socket.nextOf("frame");
    await socket.ask({ op: "ack", tick: first.tick });
    const { tick } = await socket.next(
      (message) => message.type === "summary" && message.tick > first.tick + 90,
    );
    await socket.ask({ op: "ack", tick });
    await socket.next((message) => message.type === "frame" && message.tick > tick);
    assert.ok(
      Number((await scrape(server)).get(`sluice_dropped_frames_total{world="${world}"}`)) >= 10,
    );
    await server.request("DELETE", `/v1/worlds/${world}`);
  });
});

test("a real Prometheus scrapes it, and every query of the Grafana dashboard gives a series", async (t) => {
  const server = await startServer(t, { args: ["maze"] });
  const world = await server.createWorld(POND, { paused: false });
  await Socket.open(server, world, { query: "fields=dye" });
  const url = await startPrometheus(t, server);
  const [ink] = await awaitSeries(url, `sluice_probe_value{world="${world}"}`);
  assert.equal(ink.metric.probe, "ink");
  await server.get("/nothing");

  const { panels, templating } = JSON.parse(readFileSync("deploy/grafana.json", "utf8"));
  for (const { query } of templating.list.filter(({ type }: Json) => type === "query")) {
    const [, metric, label] = query.match(/^label_values\((\w+), (\w+)\)$/);
    assert.ok((await awaitSeries(url, metric))[0].metric[label], query);
  }
  for (const { expr } of panels.flatMap(({ targets }: Json) => targets))
    await awaitSeries(
      url,
      expr.replace(/\$(instance|world)/g, ".+").replaceAll("$__rate_interval", "2m"),
    );
});

describe("the log", () => {
  const json = ["--log-format", "json"];
  const entriesOf = (stderr: string) =>
    stderr
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));

  test("as JSON, each line is an entry, whatever a player is called", async (t) => {
    const server = await startServer(t, { args: ["maze", ...json] });
    await server.request("DELETE", "/v1/worlds/maze", {
      token: server.token("admin", { sub: 'a\n"b' }),
    });
    const entries = entriesOf((await server.stop()).stderr);
    assert.deepEqual(
      entries.slice(1).map(({ level, message }) => `${level}: ${message}`),
      ['info: world maze was deleted by "a\\u000a\\"b"', "info: stopping"],
    );
    assert.ok(
      entries.every(({ time }) => Math.abs(Date.parse(time) - Date.now()) < 10 * PATIENCE_MS),
    );
  });

  test("so is a failure to start", async () => {
    const { status, stderr } = await Server.launch({ args: ["haze", ...json] }).outcome();
    const [{ level, message }] = entriesOf(stderr);
    assert.deepEqual([status, level], [2, "error"]);
    assert.match(message, /"haze" is neither a file nor/);
  });
});
