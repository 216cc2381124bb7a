import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { folderWith, sluice } from "./support/program.ts";
import { POND, startServer } from "./support/server.ts";
import { Socket } from "./support/socket.ts";

describe("without a Vulkan driver", () => {
  const env = { VK_ICD_FILENAMES: "/dev/null", VK_DRIVER_FILES: "/dev/null" };

  test("sluice devices lists the native kernels, and says why auto takes them", async () => {
    const { status, stdout } = await sluice(["devices"], { env });
    assert.equal(status, 0);
    assert.match(stdout, /^--backend cpu .*native kernels/);
    assert.match(stdout, /auto takes the native kernels: .*Vulkan/);
  });

  test("auto takes the native kernels, and --backend vulkan fails", async () => {
    const run = ["run", "sandbox", "--ticks", "0"];
    assert.equal(JSON.parse((await sluice(run, { env })).stdout).backend, "cpu");
    const { status, stdout, stderr } = await sluice([...run, "--backend", "vulkan"], { env });
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, /Vulkan/);
  });
});

test("a world on Vulkan sends its frames, its event and its ink", async (t) => {
  // Drivers keep memory after they are unloaded, where no suppression can name them.
  const env = { ASAN_OPTIONS: "detect_leaks=0" };
  const cwd = folderWith({ "pond.json": JSON.stringify(POND) });
  const server = await startServer(t, { args: ["pond.json", "--backend", "vulkan"], env, cwd });
  const socket = await Socket.open(server, "pond", { query: "fields=dye" });
  assert.equal(socket.hello.backend, "vulkan");
  await socket.ask({ op: "valve", name: "tap", opening: 1 });
  const { trigger, tick } = await socket.nextOf("event");
  assert.equal(trigger, "goal");
  await socket.next((message) => message.type === "frame" && message.tick >= tick);
  assert.ok((await socket.ask({ op: "sample", at: [[0.5, 0.5]] })).values[0] > 0.5);
});

test("sluice bench --json gives each case beside its baseline", async () => {
  const small = ["--backend", "cpu", "--cells", "64", "--ticks", "2"];
  const { status, stdout, stderr } = await sluice(["bench", "grid", "--json", ...small]);
  assert.equal(status, 0, stderr);
  const { backend, cases } = JSON.parse(stdout);
  assert.deepEqual([backend, Object.keys(cases)], ["cpu", ["grid"]]);
  const [row] = cases.grid;
  assert.equal(row.cells, 64);
  assert.ok(row.dispatches > 1 && row.floor_ms > 0);
  assert.ok(row.divergence_left_percent < row.textbook_divergence_left_percent);
});

test("sluice bench threads starts from one thread, and doubles them", async () => {
  const small = ["--backend", "cpu", "--cells", "64", "--ticks", "2"];
  const { status, stdout, stderr } = await sluice(["bench", "threads", "--json", ...small]);
  assert.equal(status, 0, stderr);
  const rows: { threads: number; gain: number; step_wall_ms: number }[] =
    JSON.parse(stdout).cases.threads;
  assert.equal(rows[0]?.gain, 1);
  for (const [i, row] of rows.entries()) {
    assert.equal(row.threads, 2 ** i);
    assert.ok(row.step_wall_ms > 0);
  }
});
