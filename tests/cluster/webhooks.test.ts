import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { eventually } from "../server/support/program.ts";
import type { Json } from "../server/support/server.ts";
import { clusterTest } from "./support/cluster.ts";
import { matchScene } from "./support/match.ts";

const posts: { id: unknown; event: Json }[] = [];
const receiver = createServer(async (request, response) => {
  let text = "";
  for await (const piece of request.setEncoding("utf8")) text += piece;
  posts.push({ id: request.headers["webhook-id"], event: JSON.parse(text) });
  response.end();
});
await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`;
const nodeArgs = ["--webhook", `scores=${url}`];

clusterTest(
  "a webhook gets every event in order, through failovers",
  { nodeArgs },
  async (cluster) => {
    const [relay] = cluster.relays;
    const world = await relay.createWorld(matchScene({ webhook: "scores" }), { paused: false });
    const hearsMore = async () => {
      const { seq } = await eventually("the world", async () => {
        const { status, json } = await relay.get(`/v1/worlds/${world}`);
        return status === 200 && json;
      });
      await eventually("posts", () => posts.at(-1)?.event.seq > seq + 4);
    };

    // Both die, so that the one that posts is among them, whichever has the world.
    await hearsMore();
    for (const node of cluster.nodes) {
      await (await cluster.add(`after ${node.name}`)).startNode(["--empty", ...nodeArgs]);
      await node.kill();
      await hearsMore();
    }

    // An event may come again, with the same id.
    const isFirst = ({ id }: Json, index: number) => posts.findIndex((p) => p.id === id) === index;
    const taken = posts.filter(isFirst).map(({ event }) => event);
    const { events } = (await relay.get(`/v1/worlds/${world}/events`)).json;
    assert.deepEqual(taken, events.slice(0, taken.length));
  },
);
