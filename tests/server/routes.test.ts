import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertFailure, type Json, POND, suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";
import { Wire } from "./support/wire.ts";

describe("the viewer's files", () => {
  const server = suiteServer();

  test("each page finds its assets, behind any prefix", async () => {
    for (const path of ["/", "/w/sandbox", "/w/sandbox/dashboard"]) {
      const page = await server.get(path, { token: null });
      assert.equal(page.headers["content-type"], "text/html; charset=utf-8");
      const links = [...page.bytes.toString().matchAll(/<(?:script|link).* (?:src|href)="(.+?)"/g)];
      assert.ok(links.length >= 2);
      for (const [, link = ""] of links) {
        const { pathname } = new URL(link, `http://proxy.example/prefix${path}`);
        assert.match(pathname, /^\/prefix\/[\w.-]+$/);
        const asset = await server.get(pathname.slice("/prefix".length), { token: null });
        assert.equal(asset.status, 200);
        assert.match(asset.headers["content-type"] ?? "", /javascript|css|svg/);
      }
    }
  });

  test("the page has a strict policy, and never quotes its address", async () => {
    const page = await server.get("/w/%3Cscript%3Ealert(1)");
    const policy = String(page.headers["content-security-policy"]);
    assert.match(
      policy,
      /default-src 'none'; script-src 'self' 'wasm-unsafe-eval';.*frame-ancestors 'self'$/,
    );
    assert.doesNotMatch(policy, /'unsafe/);
    assert.deepEqual(page.bytes, (await server.get("/w/sandbox")).bytes);
  });

  test("any site may import sluice.js, and a browser need not fetch it twice", async () => {
    const { headers, bytes } = await server.get("/sluice.js", { token: null });
    assert.equal(headers["access-control-allow-origin"], "*");
    assert.match(bytes.toString(), /export/);
    const again = await server.get("/sluice.js", {
      headers: { "if-none-match": `${headers.etag}` },
    });
    assert.deepEqual([again.status, again.bytes.length], [304, 0]);
  });

  test("no other file is served", async () => {
    for (const path of ["/index.html", "/secret", "/../secret", "/%2e%2e/secret", "/w/a/app.js"])
      assertFailure(await server.get(path), 404, "not_found", /there is nothing at/);
  });

  test("/healthz answers GET and HEAD", async () => {
    const { json, bytes } = await server.get("/healthz", { token: null });
    assert.equal(json.ok, true);
    const wire = await Wire.open(server);
    wire.sendHead("HEAD /healthz", "Connection: close");
    await wire.closed();
    assert.match(wire.unread, new RegExp(`Content-Length: ${bytes.length}\r\n.*\r\n\r\n$`, "s"));
  });

  test("every reference in the schemas leads somewhere", async () => {
    for (const path of ["/v1/openapi.json", "/v1/scene.schema.json"]) {
      const { json, bytes } = await server.get(path, { token: null });
      const references = [...bytes.toString().matchAll(/"\$ref": ?"#\/(.+?)"/g)];
      assert.ok(references.length > 0);
      for (const [, target = ""] of references)
        assert.ok(
          target.split("/").reduce((node, key) => node?.[key], json),
          target,
        );
    }
  });

  test("OpenAPI has each op's arguments, and only routes that exist", async () => {
    const { paths } = (await server.get("/v1/openapi.json")).json;
    const valve = paths["/v1/worlds/{world}/valve"].post.requestBody.content["application/json"];
    assert.deepEqual(valve.schema.required, ["name", "opening"]);
    const { parameters } = paths["/v1/worlds/{world}"].put;
    assert.deepEqual(
      parameters.map(({ name }: Json) => name),
      ["world", "paused", "replace", "ttl", "scene"],
    );
    for (const [pattern, operations] of Object.entries<object>(paths))
      for (const method of Object.keys(operations)) {
        const path = pattern
          .replace("{world}", await server.createWorld())
          .replace("{field}", "dye");
        const { status } = await server.request(method.toUpperCase(), path);
        assert.ok(status === 200 || status === 400, `${method} ${pattern}: ${status}`);
      }
  });
});

describe("worlds", () => {
  const server = suiteServer();
  const put = (path: string, body: unknown) =>
    server.request("PUT", `/v1/worlds/${path}`, { body });

  test("are created, listed, described and deleted", async () => {
    assert.equal((await put("pond?paused=1", POND)).status, 201);
    const { worlds } = (await server.get("/v1/worlds")).json;
    assert.equal(worlds.find(({ name }: Json) => name === "pond").kind, "grid");

    const { json } = await server.get("/v1/worlds/pond");
    assert.deepEqual([json.tick, json.paused, json.backend], [0, true, "cpu"]);
    assert.deepEqual(json.scene.cells, POND.cells);
    assert.match(json.hash, /^[0-9a-f]{16}$/);

    assert.deepEqual((await server.request("DELETE", "/v1/worlds/pond")).json, { ok: true });
    assertFailure(await server.get("/v1/worlds/pond"), 404, "not_found", /"pond"/);
    assertFailure(await server.request("DELETE", "/v1/worlds/pond"), 404, "not_found", /"pond"/);
  });

  test("are the same from YAML with a BOM and CRLF as from JSON", async () => {
    const yaml = await put(
      "yaml?paused",
      "\ufeffkind: grid\r\nsize: [2, 1]\r\ncells: [32, 16]\r\n",
    );
    const json = await put("json?paused=true", { kind: "grid", size: [2, 1], cells: [32, 16] });
    assert.equal(yaml.status, 201);
    assert.deepEqual([yaml.json.scene, yaml.json.hash], [json.json.scene, json.json.hash]);
  });

  test("are replaced only on request", async () => {
    const world = await server.createWorld();
    const larger = { ...POND, cells: [48, 24] };
    assertFailure(await put(world, larger), 409, "conflict", new RegExp(world));
    const { status, json } = await put(`${world}?replace=1&paused=1`, larger);
    assert.deepEqual([status, json.epoch, json.scene.cells], [200, 2, larger.cells]);
  });

  test("end with their ttl", async () => {
    await put("brief", POND);
    const socket = await Socket.open(server, "brief");
    assert.equal((await put("brief?replace=1&ttl=0.1", POND)).status, 200);
    assert.equal((await socket.closed()).code, 4404);
    assert.equal((await server.get("/v1/worlds/brief")).status, 404);
  });

  const badCreations: [string, string, unknown, RegExp][] = [
    ["a wrong key", "new", "kind: grid\nsize: [1, 1]\ncels: [8, 8]", /body:3:1: .*"cells"/],
    ["malformed text", "new", '{"kind": ', /body:\d+:\d+/],
    ["YAML as `curl -d` joins it", "new", "# A pond.kind: gridsize: [1, 1]", /--data-binary/],
    ["no scene", "new", "", /body/],
    ["NaN", "new", "kind: grid\nsize: [.nan, 1]\ncells: [8, 8]", /body:2:8/],
    ["a misspelt argument", "new?pased=1", POND, /query.*did you mean "paused"/],
    ["a bad switch", "new?paused=maybe", POND, /query: paused/],
    ["a negative ttl", "new?ttl=-1", POND, /query: ttl/],
    ["a name with a space", "a%20b", POND, /name/],
    ["a long name", "a".repeat(200), POND, /name/],
  ];
  for (const [name, path, body, message] of badCreations)
    test(`are not created from ${name}`, async () => {
      const names = async () =>
        (await server.get("/v1/worlds")).json.worlds.map((w: Json) => w.name);
      const before = await names();
      assertFailure(await put(path, body), 400, "invalid_argument", message);
      assert.deepEqual(await names(), before);
    });

  test("of too many cells are refused, and leave the one that they would replace", async () => {
    const world = await server.createWorld();
    const before = (await server.get(`/v1/worlds/${world}`)).json;
    const answer = await put(`${world}?replace=1`, { ...POND, cells: [200000, 100000] });
    assertFailure(answer, 400, "invalid_argument", /cells\[0\]: must be/);
    assert.deepEqual((await server.get(`/v1/worlds/${world}`)).json, before);
  });

  test("give a field as a NumPy array whose row 0 is y = 0", async () => {
    const world = await server.createWorld({ ...POND, cells: [256, 128] });
    await server.command(world, "dye", { at: [1.5, 0.25], radius: 0.05, dye: [0, 1, 0] });
    await server.command(world, "step");
    const { headers, bytes } = await server.get(`/v1/worlds/${world}/fields/dye.npy`);
    assert.deepEqual([headers["sluice-epoch"], headers["sluice-tick"]], ["1", "1"]);

    const start = 10 + bytes.readUInt16LE(8);
    assert.match(bytes.toString("latin1", 0, start), /^\x93NUMPY.*'<f4'.*\(128, ?256, ?3,?\)/s);
    assert.equal(bytes.length, start + 128 * 256 * 3 * 4);
    const green = (row: number) => bytes.readFloatLE(start + ((row * 256 + 192) * 3 + 1) * 4);
    assert.ok(green(32) > 0.9 && green(96) < 1e-6);

    const { json } = await server.get(`/v1/worlds/${world}/fields/dyee.npy`);
    assert.match(json.error.message, /dyee.*did you mean "dye"/);
  });

  test("say which methods a path takes", async () => {
    const answer = await server.request("POST", "/v1/worlds/sandbox");
    assertFailure(answer, 405, "method_not_allowed", /not POST/);
    assert.equal(answer.headers.allow, "GET, HEAD, PUT, DELETE");
    assert.equal((await server.get("/v1/worlds/sandbox/valve")).headers.allow, "POST");
    assertFailure(await server.get("/v1/worlds/sandbox/vlave"), 404, "not_found", /vlave/);
  });
});

describe("commands over HTTP", () => {
  const server = suiteServer();

  test("open the tap, get the goal's event and read the ink", async () => {
    const world = await server.createWorld();
    const opened = await server.request("POST", `/v1/worlds/${world}/valve`, {
      body: { id: 7, name: "tap", opening: 1 },
      headers: { "content-type": "application/x-www-form-urlencoded" },
    });
    assert.deepEqual(opened.json, { id: 7, ok: true, tick: 1 });
    assert.equal((await server.command(world, "step", { ticks: 30 })).json.tick, 30);

    const { events } = (await server.get(`/v1/worlds/${world}/events`)).json;
    assert.deepEqual(
      events.map(({ seq, trigger, edge }: Json) => [seq, trigger, edge]),
      [[1, "goal", "enter"]],
    );
    assert.deepEqual((await server.get(`/v1/worlds/${world}/events?after=1`)).json.events, []);
    const { values } = (await server.command(world, "sample", { at: [[0.5, 0.5]] })).json;
    assert.ok(values[0] > 0.5);
  });

  test("a list applies all or none", async () => {
    const world = await server.createWorld();
    const opening = async () =>
      (await server.get(`/v1/worlds/${world}`)).json.scene.objects.tap.opening;
    const open = { op: "valve", name: "tap", opening: 1 };
    const failed = await server.command(world, "commands", [open, { ...open, name: "missing" }]);
    assertFailure(failed, 404, "not_found", /missing/);
    assert.equal(await opening(), 0);
    assert.equal((await server.command(world, "commands", [open])).status, 200);
    assert.equal(await opening(), 1);
  });

  const badCommands: [string, string, unknown, RegExp][] = [
    ["an unknown op", "vlave", {}, /did you mean "valve"/],
    ["an op that is not UTF-8", "%ff", {}, /op/],
    ["malformed JSON", "valve", '{"name": ', /JSON/],
    ["NaN", "valve", '{"name": "tap", "opening": NaN}', /NaN/],
    ["a value out of range", "valve", { name: "tap", opening: 2 }, /opening.*0 to 1/],
    ["a wrong key", "valve", { name: "tap", openin: 1 }, /did you mean "opening"/],
    ["another op in the body", "valve", { op: "reset" }, /arguments of `valve`/],
    ["a list for one op", "valve", [], /arguments of `valve`/],
    ["arguments in the query", "step?ticks=3", {}, /query.*"ticks"/],
    ["an empty body", "commands", "", /JSON|empty/],
  ];
  for (const [name, op, body, message] of badCommands)
    test(`refuse ${name} and change nothing`, async () => {
      const world = await server.createWorld();
      const before = (await server.get(`/v1/worlds/${world}`)).json;
      assertFailure(await server.command(world, op, body), 400, "invalid_argument", message);
      assert.deepEqual((await server.get(`/v1/worlds/${world}`)).json, before);
    });

  test("refuse deep nesting", async () => {
    const answer = await server.command("sandbox", "commands", "[".repeat(100000));
    assertFailure(answer, 413, "too_large", /nested more than 32 deep/);
  });

  test("name an unknown world", async () => {
    assertFailure(await server.command("nowhere", "pause"), 404, "not_found", /"nowhere"/);
  });
});

describe("Server-Sent Events", () => {
  const server = suiteServer();

  async function listen(path: string, ...headers: string[]): Promise<Wire> {
    const wire = await Wire.open(server);
    wire.sendHead(`GET /v1/worlds/${path}`, "Accept: text/event-stream", ...headers);
    assert.equal((await wire.answer()).headers["content-type"], "text/event-stream");
    return wire;
  }

  async function scoreGoal(world: string): Promise<void> {
    await server.command(world, "reset");
    await server.command(world, "valve", { name: "tap", opening: 1 });
    await server.command(world, "step", { ticks: 30 });
  }

  test("bring new events, or resume after Last-Event-ID or ?after", async () => {
    const world = await server.createWorld();
    await scoreGoal(world);
    await scoreGoal(world);
    const fresh = await listen(`${world}/events`);
    const all = await listen(`${world}/events?after=0`);
    const resumed = await listen(`${world}/events?after=0`, "Last-Event-ID: 1");
    await scoreGoal(world);

    for (const [wire, seqs] of [
      [fresh, [3]],
      [all, [1, 2, 3]],
      [resumed, [2, 3]],
    ] as const)
      for (const seq of seqs) {
        const { id, data = "" } = await wire.record();
        assert.deepEqual([id, JSON.parse(data).seq], [`${seq}`, seq]);
      }
  });

  test("say why they end when the world is deleted", async () => {
    const world = await server.createWorld();
    const wire = await listen(`${world}/events`);
    await server.request("DELETE", `/v1/worlds/${world}`);
    const { event, data = "" } = await wire.record();
    assert.deepEqual([event, JSON.parse(data).error.code], ["close", "not_found"]);
    await wire.closed();
  });

  test("are let go when their client hangs up", async () => {
    const wire = await listen(`${await server.createWorld()}/events`);
    wire.socket.end();
    await wire.closed();
  });

  test("refuse a place that is no seq", async () => {
    const path = "/v1/worlds/sandbox/events";
    for (const after of ["-1", "1.5", "x", "1e99"]) {
      assertFailure(await server.get(`${path}?after=${after}`), 400, "invalid_argument", /after/);
      const answer = await server.get(path, { headers: { "last-event-id": after } });
      assertFailure(answer, 400, "invalid_argument", /Last-Event-ID/);
    }
  });
});
