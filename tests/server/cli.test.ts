import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { folderWith, type LaunchOptions, sluice, temporaryFolder } from "./support/program.ts";
import { POND, startServer } from "./support/server.ts";
import { readClaims, SECRET, signToken } from "./support/tokens.ts";

async function assertBadInput(args: string[], message: RegExp, options?: LaunchOptions) {
  const { status, stdout, stderr } = await sluice(args, options);
  assert.equal(status, 2, stderr);
  assert.equal(stdout, "");
  assert.match(stderr, message);
}

async function token(args: string[], options?: LaunchOptions): Promise<string> {
  const { status, stdout, stderr } = await sluice(["token", ...args], options);
  assert.equal(status, 0, stderr);
  return stdout.trimEnd();
}

function isSignedWith(text: string, secret: string): boolean {
  return signToken(readClaims(text), { secret }) === text;
}

async function subcommandNames(): Promise<string[]> {
  const { status, stdout } = await sluice(["--help"]);
  assert.equal(status, 0);
  const names = [...stdout.matchAll(/^ {2}(\w+) /gm)].map(([, name]) => name ?? "");
  assert.ok(names.includes("serve") && names.includes("token"), stdout);
  return names;
}

describe("the command line", () => {
  test("every subcommand has its help, within 100 columns", async () => {
    for (const name of await subcommandNames()) {
      const { status, stdout } = await sluice([name, "--help"]);
      assert.equal(status, 0);
      assert.match(stdout, new RegExp(`^Usage: sluice ${name}`));
      assert.doesNotMatch(stdout, /^.{101}/m);
    }
    assert.match((await sluice(["help", "serve"])).stdout, /--listen HOST:PORT/);
  });

  test("the manual names every flag", async () => {
    const manual = readFileSync("docs/cli.md", "utf8");
    for (const name of await subcommandNames())
      for (const [, flag] of (await sluice([name, "--help"])).stdout.matchAll(/^ {2}(--[\w-]+)/gm))
        assert.ok(manual.includes(`\`${flag}`), `docs/cli.md lacks ${flag}`);
  });

  test("--version prints the version", async () => {
    assert.match((await sluice(["--version"])).stdout, /^sluice \d+\.\d+\.\d+\n$/);
  });

  const misuses: [string[], RegExp][] = [
    [[], /^Usage: sluice COMMAND/],
    [["srve"], /unknown command "srve"; did you mean "serve"/],
    [["serve", "--lisen", "x"], /unknown option "--lisen"; did you mean --listen/],
    [["serve", "--listen"], /--listen needs a value/],
    [["serve", "--data", "--backend", "cpu"], /--data needs a value/],
    [["serve", "--backend=cup"], /--backend takes auto\|vulkan\|cpu, not "cup"/],
    [["serve", "--threads", "-1"], /--threads takes a whole number from 0 to 256/],
    [["serve", "--backend", "cpu", "--device", "0"], /--device chooses a Vulkan device/],
    [["bench", "gird"], /gird/],
    [["devices", "all"], /unexpected argument "all"/],
    [["serve", "--anonymous", "admin"], /--anonymous takes none\|view\|play/],
    [["serve", "--listen", "8080"], /--listen takes HOST:PORT/],
    [["serve", "--listen", "127.0.0.1:65536"], /port from 0 to 65535/],
    [["serve", "--origin", "*"], /--origin takes a URL/],
    [["serve", "--public-url", "http://a/\r\nX: 1"], /--public-url takes a URL/],
    [["token"], /--role is required/],
    [["token", "--role", "none"], /--role takes view\|play\|admin/],
    [["token", "--role", "play", "extra"], /unexpected argument "extra"/],
    [["token", "--role", "play", "--ttl", "1.5"], /--ttl takes a whole number/],
    [["token", "--role", "play", "--ttl", "nan"], /--ttl takes a whole number/],
    [["token", "--role", "play", "--world", "a/b"], /--world takes/],
    [["token", "--role", "play", "--name", "x".repeat(129)], /--name takes at most 128 bytes/],
    [["token", "--role", "play", "--link=maybe"], /--link takes 1, 0, true or false/],
  ];
  for (const [args, message] of misuses)
    test(`exits with 2 on ${JSON.stringify(args.join(" ").slice(0, 50))}`, () =>
      assertBadInput(args, message));

  test("the environment sets a flag, and the command line comes first", async () => {
    const env = { SLUICE_ROLE: "view", SLUICE_WORLD: "pond", SLUICE_NAME: "" };
    const claims = readClaims(await token(["--role=play"], { env }));
    assert.deepEqual([claims.role, claims.world, claims.sub], ["play", "pond", undefined]);
    await assertBadInput(["token"], /SLUICE_ROLE takes/, { env: { SLUICE_ROLE: "boss" } });
  });

  test("a result that cannot be written is a failure", async () => {
    const wrap = (command: string[]) => ["sh", "-c", 'exec "$@" >/dev/full', "sh", ...command];
    const { status, stderr } = await sluice(["--version"], { wrap });
    assert.equal(status, 1);
    assert.match(stderr, /cannot write the output/);
  });
});

describe("sluice token", () => {
  test("signs its claims with SLUICE_SECRET, and leaves the data folder alone", async () => {
    const data = temporaryFolder();
    const earliest = Date.now() / 1000;
    const args = ["--role", "play", "--world", "pond", "--name", "é <b>", "--ttl", "90"];
    const text = await token([...args, "--data", data], { env: { SLUICE_SECRET: SECRET } });
    const { exp, ...claims } = readClaims(text);
    assert.deepEqual(claims, { role: "play", sub: "é <b>", world: "pond" });
    assert.ok(Number(exp) >= earliest + 89.9 && Number(exp) <= Date.now() / 1000 + 91);
    assert.ok(isSignedWith(text, SECRET));
    assert.deepEqual(readdirSync(data), []);
  });

  test("a link carries the token in its fragment", async () => {
    const link = (...args: string[]) => token(["--role", "play", "--link", ...args]);
    assert.match(await link(), /^http:\/\/127\.0\.0\.1:8080\/#token=eyJ[\w.-]+$/);
    assert.match(await link("--listen", "[::]:81"), /^http:\/\/\[::1\]:81\/#token=/);
    assert.match(
      await link("--world", "pond", "--public-url", "https://Example.com:443/fluid/"),
      /^https:\/\/example\.com\/fluid\/w\/pond#token=/,
    );
  });

  test("a short or empty secret is refused", async () => {
    for (const secret of ["x".repeat(31), ""])
      for (const args of [["token", "--role", "view"], ["serve"]])
        await assertBadInput(args, /SLUICE_SECRET must hold a secret of 32 to/, {
          env: { SLUICE_SECRET: secret, SLUICE_LISTEN: "127.0.0.1:0" },
        });
  });

  test("processes that race to make the secret agree on one, which only its owner reads", async () => {
    const state = temporaryFolder();
    const options = { env: { XDG_STATE_HOME: state } };
    const racers = Array.from({ length: 8 }, () => token(["--role", "view"], options));
    const tokens = await Promise.all(racers);

    const data = join(state, "sluice");
    assert.deepEqual(readdirSync(data), ["secret"]);
    assert.equal(statSync(data).mode & 0o777, 0o700);
    assert.equal(statSync(join(data, "secret")).mode & 0o777, 0o600);
    const secret = readFileSync(join(data, "secret"), "utf8");
    assert.match(secret, /^[0-9a-f]{64}$/);
    for (const text of tokens) assert.ok(isSignedWith(text, secret));
  });

  test("a line break at the end of the secret's file is not part of it", async () => {
    const data = temporaryFolder();
    writeFileSync(join(data, "secret"), `${SECRET}\r\n`);
    assert.ok(isSignedWith(await token(["--role", "view", "--data", data]), SECRET));
  });

  test("a data folder that cannot be made is a failure that names it", async () => {
    const file = join(temporaryFolder(), "file");
    writeFileSync(file, "");
    const { status, stderr } = await sluice(["token", "--role", "view", "--data", `${file}/data`]);
    assert.equal(status, 1);
    assert.match(stderr, /file\/data: Not a directory/);
  });

  test("a server with the same data folder takes the token", async (t) => {
    const args = ["--data", join(temporaryFolder(), "new", "folder")];
    const server = await startServer(t, { args, env: { SLUICE_SECRET: undefined } });
    const issued = await token(["--role", "admin", ...args]);
    assert.equal((await server.get("/v1/worlds", { token: issued })).status, 200);
    assert.equal((await server.get("/v1/worlds")).status, 401);
  });
});

describe("the scenes of sluice serve", () => {
  const serve = ["serve", "--listen", "127.0.0.1:0", "--backend", "cpu"];

  test("each file or built-in is a world named after its stem", async (t) => {
    const cwd = folderWith({ "pond.json": JSON.stringify(POND) });
    const server = await startServer(t, { args: ["pond.json", "sandbox"], cwd });
    const { worlds } = (await server.get("/v1/worlds")).json;
    assert.deepEqual(
      worlds.map(({ name }: { name: string }) => name),
      ["pond", "sandbox"],
    );
  });

  test("a wrong key is reported with its place", () => {
    const cwd = folderWith({ "bad.yaml": "kind: grid\nsize: [1, 1]\ncels: [8, 8]\n" });
    return assertBadInput([...serve, "bad.yaml"], /bad\.yaml:3:1: .*did you mean "cells"/, { cwd });
  });

  test("a scene that is not there is named", async () => {
    await assertBadInput(
      [...serve, "sandbx"],
      /"sandbx" is neither a file nor a built-in.*sandbox/,
    );
    await assertBadInput([...serve, "missing.yaml"], /missing\.yaml/);
  });

  test("a stem must be a name, and differ from the others", async () => {
    const text = JSON.stringify(POND);
    const cwd = folderWith({ "my pond.json": text, "a.json": text, "a.yaml": text });
    await assertBadInput([...serve, "my pond.json"], /rename "my pond\.json"/, { cwd });
    await assertBadInput([...serve, "a.json", "a.yaml"], /both be the world "a"/, { cwd });
  });
});
