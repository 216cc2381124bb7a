import assert from "node:assert/strict";
import { eventually, folderWith } from "../server/support/program.ts";
import { assertFailure, type Json, POND } from "../server/support/server.ts";
import { clusterTest } from "./support/cluster.ts";
import { noiseImage } from "./support/noise.ts";

// It takes a good part of the memory that a node is given here.
const LAKE = { kind: "grid", size: [1, 1], cells: [512, 512] };

clusterTest(
  "a new world goes to the node with the most room, and a fork stays beside its parent",
  { nodeArgs: ["--max-memory", "200"] },
  async (cluster) => {
    const [relay] = cluster.relays;
    const lake = await relay.createWorld(LAKE);
    const crowded = await cluster.ownerOf(lake);
    await eventually("the lake to count", async () => {
      const [least, most] = (await cluster.list())?.sort((a, b) => a.room - b.room) ?? [];
      return least.id === crowded.id && least.room < most.room - 0.1;
    });
    for (let count = 0; count < 3; count++)
      assert.notEqual((await cluster.ownerOf(await relay.createWorld())).name, crowded.name);

    assert.equal((await relay.command(lake, "fork", { world: "twin" })).status, 200);
    assert.equal((await cluster.ownerOf("twin")).name, crowded.name);
  },
);

clusterTest("of those who create one name at once, one succeeds", {}, async (cluster) => {
  const fronts = cluster.members;
  for (let round = 0; round < 8; round++) {
    const route = `/v1/worlds/contested-${round}`;
    const answers = await Promise.all(
      fronts.map((front, index) =>
        front.request("PUT", `${route}?paused=1`, { body: { ...POND, tick_rate: 10 + index } }),
      ),
    );
    const winner = answers.findIndex(({ status }) => status === 201);
    assert.ok(winner >= 0, answers.map(({ bytes }) => bytes).join());
    for (const answer of answers.filter((_, index) => index !== winner))
      assertFailure(answer, 409, "conflict", /./);
    for (const front of fronts)
      assert.equal((await front.get(route)).json.scene?.tick_rate, 10 + winner, front.name);
  }
});

clusterTest(
  "a node that is given a scene leaves its world to one that has it",
  {},
  async (cluster) => {
    const scene = `${folderWith({ "pond.json": JSON.stringify(POND) })}/pond.json`;
    const [relay] = cluster.relays;
    const first = await (await cluster.add("first")).startNode([scene]);
    await cluster.ownerOf("pond");
    assert.equal((await relay.command("pond", "remove", { name: "goal" })).status, 200);

    const second = await (await cluster.add("second")).startNode([scene]);
    const { json } = await second.get("/v1/worlds/pond");
    assert.deepEqual([json.epoch, json.scene.objects.goal], [1, undefined]);
    assert.equal((await cluster.ownerOf("pond")).name, first.name);
  },
);

clusterTest("a large world's state, saves and keys outlast every node", {}, async (cluster) => {
  const [relay] = cluster.relays;
  const objects = { ...POND.objects, noise: { type: "fill", image: noiseImage(640) } };
  const world = await relay.createWorld({ ...POND, dye_cells: [1024, 512], objects });
  const open = { name: "tap", opening: 1, key: "once" };
  const reply = (await relay.command(world, "valve", open)).json;
  await relay.command(world, "step", { ticks: 7 });
  await relay.command(world, "save", { name: "seven" });
  const essence = ({ tick, epoch, seq, hash, paused, saves, scene }: Json) => ({
    tick,
    epoch,
    seq,
    hash,
    paused,
    saves,
    tap: scene.objects.tap,
  });
  const before = essence((await relay.get(`/v1/worlds/${world}`)).json);

  await Promise.all(cluster.nodes.map((node) => node.kill()));
  assertFailure(await relay.command(world, "clear"), 503, "unavailable", /./);
  const heir = await (await cluster.add("heir")).startNode(["--empty"]);
  await eventually("the heir to have it", async () => (await heir.ticksOf(world)) !== undefined);
  const after = await eventually("the world's report", async () => {
    const { status, json } = await relay.get(`/v1/worlds/${world}`);
    return status === 200 && json;
  });
  assert.deepEqual(essence(after), before);
  assert.deepEqual((await relay.command(world, "valve", open)).json, reply);
  assert.equal((await relay.command(world, "load", { name: "seven" })).json.tick, 7);
});
