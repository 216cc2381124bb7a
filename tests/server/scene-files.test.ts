import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { sluice, temporaryFolder } from "./support/program.ts";
import { suiteServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";

/** 4 by 2 pixels, of which one is white. */
const BASE64 =
  "iVBORw0KGgoAAAANSUhEUgAAAAQAAAACCAAAAABawyK/AAAADUlEQVR4nGNg+M8AAQAIAgEASdvwuwAAAABJRU5ErkJggg==";
const PNG = Buffer.from(BASE64, "base64");
const PNG_URL = `data:image/png;base64,${BASE64}`;

const BARE = "kind: grid\nsize: [2, 1]\ncells: [32, 16]\n";
const masked = (image: string) =>
  `${BARE}objects:\n  m:\n    type: obstacle\n    image: ${image}\n`;

/** Runs the program in a folder that holds these files, some of them under `level/`. */
function runAmong(files: Record<string, string | Buffer>, args: string[]) {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "level"));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
  return sluice(args, { cwd });
}

async function resolve(files: Record<string, string | Buffer>, args: string[]) {
  const { stdout, stderr } = await runAmong(files, ["check", "--print", ...args]);
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

describe("a scene's images", () => {
  test("are read from beside it, and inlined", async () => {
    const files = { "level/a.yaml": masked("m.png"), "level/m.png": PNG, "m.png": "another" };
    assert.equal((await resolve(files, ["level/a.yaml"])).objects.m.image, PNG_URL);
  });

  test("in --set are in the current folder, or else beside it", async () => {
    for (const place of ["n.png", "level/n.png"]) {
      const files = { "level/a.yaml": masked("gone.png"), [place]: PNG };
      const scene = await resolve(files, ["level/a.yaml", "--set", "objects.m.image=n.png"]);
      assert.equal(scene.objects.m.image, PNG_URL);
    }
  });

  test("name their line when they are missing or damaged", async () => {
    const files = {
      "a.yaml": masked("gone.png"),
      "b.yaml": masked("cut.png"),
      "cut.png": PNG.subarray(0, 45),
    };
    const { status, stderr } = await runAmong(files, ["check", "a.yaml", "b.yaml"]);
    assert.equal(status, 2);
    assert.match(stderr, /^a\.yaml:7:5: objects\.m\.image: cannot read gone\.png: No such file/m);
    assert.match(stderr, /^b\.yaml:7:5: objects\.m\.image: the PNG is damaged/m);
  });

  test("in a file of commands are read from beside that", async () => {
    const run = (image: string) => {
      const put = { tick: 1, op: "put", name: "m", object: { type: "obstacle", image } };
      const files = { "a.yaml": BARE, "level/c.jsonl": JSON.stringify(put), "level/m.png": PNG };
      const flags = ["--ticks", "2", "--backend", "cpu", "--commands", "level/c.jsonl"];
      return runAmong(files, ["run", "a.yaml", ...flags]);
    };
    const [byPath, byUrl] = [await run("m.png"), await run(PNG_URL)];
    assert.equal(JSON.parse(byPath.stdout).hash, JSON.parse(byUrl.stdout).hash);
    const missing = await run("gone.png");
    assert.equal(missing.status, 2);
    assert.match(missing.stderr, /level\/c\.jsonl:1:\d+: object\.image: cannot read level\/gone/);
  });
});

describe("a scene file", () => {
  const plain = `${BARE}edges: {left: {inflow: [1, 0]}, right: open}
params:
  viscosity: 0.001
objects:
  a: {type: gate, opening: 0, line: {points: [[1, 0], [1, 0.5]]}}
  b: {type: gate, opening: 1, line: {points: [[1, 0], [1, 0.5]]}}
  m: {type: fill, image: m.png}
`;

  test("means the same however it was saved", async () => {
    const expected = await resolve({ "a.yaml": plain, "m.png": PNG }, ["a.yaml"]);
    const variants = [
      `\ufeff${plain.replaceAll("\n", "\r\n")}`,
      Buffer.from(`\ufeff${plain}`, "utf16le"),
      `\ufeff${JSON.stringify(expected, null, "\t")}`,
      plain.replace("0.001", "1e-3"),
      plain.replace("  a: ", "  a: &a ").replace(/ {2}b: .*/, "  b: {<<: *a, opening: 1}"),
    ];
    for (const text of variants)
      assert.deepEqual(await resolve({ "a.yaml": text, "m.png": PNG }, ["a.yaml"]), expected);
  });

  test("with a decimal comma is told so, with its line", async () => {
    const cases: [string, string, number][] = [
      ["0.001", "0,001", 6],
      ["[1, 0.5]", "[1, 0,5]", 8],
      ["opening: 1,", "opening: 0,5,", 9],
    ];
    for (const [right, wrong, line] of cases) {
      const files = { "a.yaml": plain.replace(right, wrong), "m.png": PNG };
      const { stderr } = await runAmong(files, ["check", "a.yaml"]);
      assert.match(stderr, new RegExp(`^a\\.yaml:${line}:\\d+: .*a point, not a comma`));
    }
  });
});

describe("an image sent to a server", () => {
  const server = suiteServer();
  const put = (image: string) => ({ op: "put", name: "m", object: { type: "obstacle", image } });

  test("is in place for the commands sent right behind it", async () => {
    const socket = await Socket.open(server, await server.createWorld());
    const replies = await Promise.all([
      socket.ask(put(PNG_URL)),
      socket.ask({ op: "move", name: "m", to: [1, 0.25] }),
      socket.ask({ op: "step" }),
    ]);
    assert.deepEqual(
      replies.map((reply) => reply.ok),
      [true, true, true],
    );
  });

  test("cannot be a path, even to a good file", async () => {
    const path = join(temporaryFolder(), "m.png");
    writeFileSync(path, PNG);
    const socket = await Socket.open(server, await server.createWorld());
    assert.match((await socket.ask(put(path))).error.message, /must be a data: URL/);
    await assert.rejects(server.createWorld(masked(path)), /must be a data: URL/);
  });
});
