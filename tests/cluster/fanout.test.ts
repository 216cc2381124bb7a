// What a node sends must not grow with the viewers. The frames are counted on its line to NATS.

import assert from "node:assert/strict";
import { POND } from "../server/support/server.ts";
import { Socket } from "../server/support/socket.ts";
import { clusterTest } from "./support/cluster.ts";

const TICKS = 8;
const CROWD = 40;
const TAP = { ...POND.objects.tap, opening: 1, velocity: [2, 0.5] };
// The MessagePack of a frame's type.
const FRAME_MARK = "\xa4type\xa5frame";

for (const codec of ["plain", "compact"]) {
  clusterTest(`a node sends each ${codec} frame once, however many watch`, {}, async (cluster) => {
    const [relay] = cluster.relays;
    const world = await relay.createWorld({ ...POND, objects: { tap: TAP } });
    let sent = "";
    (await cluster.ownerOf(world)).line.overhear = (bytes) => {
      sent += bytes.toString("latin1");
    };
    const viewers: Socket[] = [];

    async function countFrames(viewerCount: number): Promise<number> {
      sent = "";
      while (viewers.length < viewerCount) {
        const front = cluster.relays[viewers.length % 2] ?? relay;
        viewers.push(await Socket.open(front, world, { query: `fields=dye&codec=${codec}` }));
        await viewers.at(-1)?.nextOf("frame");
      }
      for (let step = 0; step < TICKS; step++) {
        const { tick } = (await relay.command(world, "step")).json;
        for (const viewer of viewers)
          await viewer.next((m) => m.type === "frame" && m.tick === tick);
      }
      return sent.split(FRAME_MARK).length - 1;
    }

    await countFrames(2);
    const [few, many] = [await countFrames(2), await countFrames(CROWD)];
    // A tick of compact frames may be sent a second time, as a frame to join at.
    const most = codec === "plain" ? TICKS : 2 * (TICKS + 1);
    for (const count of [few, many]) assert.ok(count >= TICKS && count <= most, `${few}, ${many}`);
  });
}
