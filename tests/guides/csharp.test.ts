// The C# client under Mono, against the real server. csharp/Checks.cs is the other half.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, type TestContext, test } from "node:test";
import { Interpreter } from "../client/interpreter.ts";
import { ReverseProxy } from "../client/proxy.ts";
import { goalScene, scoreGoal } from "../server/support/goals.ts";
import { Program, temporaryFolder } from "../server/support/program.ts";
import { suiteServer } from "../server/support/server.ts";
import { blocksOf } from "./blocks.ts";
import { run } from "./project.ts";

describe("the C# client", () => {
  const server = suiteServer();
  const folder = temporaryFolder();
  const checks = join(folder, "Checks.exe");

  // The manual's Unity script is compiled with them.
  before(async () => {
    const script = blocksOf("docs/clients.md").find(({ code }) => /: MonoBehaviour/.test(code));
    assert.ok(script);
    writeFileSync(join(folder, "Script.cs"), script.code);
    await run(".", [
      ...["mcs", "-warnaserror", "-warn:4", "-r:System.Net.Http", "-define:UNITY_5_3_OR_NEWER"],
      `-out:${checks}`,
      "clients/csharp/Sluice.cs",
      "tests/guides/csharp/Checks.cs",
      "tests/guides/csharp/UnityStandIn.cs",
      join(folder, "Script.cs"),
    ]);
  });

  const check = (...args: string[]) => run(".", ["mono", checks, ...args]);

  function listen(t: TestContext, url: string, world: string, after?: string): Program {
    const wrap = () => ["mono", checks, "Listen", url, world, server.token("view")];
    const listener = new Program([], { wrap, env: { AFTER: after } });
    t.after(() => listener.child.kill());
    return listener;
  }

  test("reads and writes JSON in any culture, and refuses what is not JSON", async () => {
    await check("Documents");
  });

  test("gets replies at once, and events and summaries only in Poll", async () => {
    await check("Commands", server.url, await server.createWorld(), server.admin);
  });

  test("takes a pose in Unity's axes to the server and back", async () => {
    const world = await server.createWorld({ kind: "liquid", size: [1, 1, 1], spacing: 0.1 });
    await check("Mirror", server.url, world, server.admin);
  });

  test("says why it was refused", async () => {
    const world = await server.createWorld();
    for (const token of ["wrong", "cut…short", "two\nlines"])
      assert.equal(await check("Refused", server.url, world, token), "unauthenticated\n");
    assert.equal(await check("Refused", server.url, "nowhere", `${server.admin}\n`), "not_found\n");
  });

  test("misses and repeats no event through cut lines, and stays the same player", async (t) => {
    const world = await server.createWorld(goalScene());
    await scoreGoal(server, world);
    const proxy = await ReverseProxy.start(t, server, "/fluid");
    const listener = listen(t, proxy.url, world);
    await listener.prints(/^Open/m);
    for (const last of [4, 6]) {
      proxy.cut();
      await scoreGoal(server, world);
      proxy.mend();
      await listener.prints(new RegExp(`^event ${last}$`, "m"));
    }
    await scoreGoal(server, world);
    await listener.prints(/^tick 8$/m);
    await listener.prints(/^event 8$/m);
    await server.request("DELETE", `/v1/worlds/${world}`);

    const { stdout } = await listener.outcome();
    assert.deepEqual(stdout.match(/(?<=^event )\d+/gm)?.map(Number), [3, 4, 5, 6, 7, 8]);
    assert.equal(new Set(stdout.match(/guest-\S+/g)).size, 1);
    assert.match(stdout, /^Refused.*\nfailed not_found$/m);
  });

  test("resumes after a given event, and tells of a gap", async (t) => {
    const world = await server.createWorld(goalScene());
    await scoreGoal(server, world);
    const [, first] = await listen(t, server.url, world, "1").prints(/^event (\d+)$/m);
    assert.equal(first, "2");
    await listen(t, server.url, world, "99").prints(/^failed gap$/m);
  });

  test("says when a cluster has lost touch with the world, and when it is back", async (t) => {
    const world = await server.createWorld(goalScene());
    const line = await Interpreter.start(t, server);
    const listener = listen(t, line.url, world);
    await listener.prints(/^Open/m);
    line.sayAvailable(world, false);
    await listener.prints(/^available False$/m);
    line.sayAvailable(world, true);
    await scoreGoal(server, world);
    await listener.prints(/^available True$.*^event 2$/ms);
  });

  test("gives up a link that has gone silent", async (t) => {
    const world = await server.createWorld(goalScene());
    const listener = listen(t, server.url, world);
    await listener.prints(/^Open/m);
    server.program.child.kill("SIGSTOP");
    await listener.prints(/^Reconnecting/m).finally(() => server.program.child.kill("SIGCONT"));
    await scoreGoal(server, world);
    await listener.prints(/^event 2$/m);
    assert.deepEqual(listener.stdout.match(/^event \d+/gm), ["event 1", "event 2"]);
  });
});
