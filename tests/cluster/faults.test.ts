// A world in use goes through each fault. support/match.ts has what must hold after all of them.

import assert from "node:assert/strict";
import { eventually } from "../server/support/program.ts";
import { assertFailure } from "../server/support/server.ts";
import { type Cluster, clusterTest, type Member } from "./support/cluster.ts";
import { Match, WORLD } from "./support/match.ts";

interface Fault {
  /** Whether clients must hear of an outage. On a slow machine they may hear of one anyway. */
  isTold?: boolean;
  isForFullSet?: boolean;
  strike(cluster: Cluster, match: Match, owner: Member): Promise<void>;
}

function survives(name: string, { isTold, isForFullSet, strike }: Fault): void {
  clusterTest(`a world survives ${name}`, { isForFullSet }, async (cluster) => {
    const match = new Match(cluster);
    try {
      await match.begin();
      await strike(cluster, match, await cluster.ownerOf(WORLD));
      const outageCount = await match.judge();
      if (isTold) assert.ok(outageCount > 0, "a client was not told");
    } finally {
      match.end();
    }
  });
}

async function assertStandsStill(former: Member, match: Match): Promise<void> {
  const ticks = await former.ticksOf(WORLD);
  await match.goesOn();
  assert.ok([ticks, undefined].includes(await former.ticksOf(WORLD)), "two nodes are stepping");
}

/** The former owner must come back without the world, and be fit to take it again. */
async function assertRejoins(cluster: Cluster, match: Match, former: Member, id?: string) {
  const heir = await cluster.ownerOf(WORLD, former);
  await eventually("a new tenure", () => former.id !== id);
  await former.reportsHealth(200);
  assert.equal(await former.ticksOf(WORLD), undefined);
  await match.goesOn();
  await heir.stop();
  assert.equal(await cluster.ownerOf(WORLD, heir), former);
}

survives("kill -9 of its node", {
  isTold: true,
  async strike(cluster, match, owner) {
    await owner.kill();
    await cluster.ownerOf(WORLD, owner);
    await match.goesOn();
  },
});

survives("SIGTERM to its node", {
  async strike(cluster, _, owner) {
    await owner.stop();
    await cluster.ownerOf(WORLD, owner);
  },
});

survives("its node being frozen, and thawed once another has it", {
  isTold: true,
  async strike(cluster, match, owner) {
    const { id } = owner;
    owner.program.child.kill("SIGSTOP");
    await cluster.ownerOf(WORLD, owner);
    await match.goesOn();
    owner.program.child.kill("SIGCONT");
    await assertRejoins(cluster, match, owner, id);
  },
});

for (const [how, harm] of [
  ["is cut", "cut"],
  ["holds all that is sent, and delivers it late", "blackHole"],
] as const) {
  survives(`a line from its node that ${how}`, {
    isTold: true,
    async strike(cluster, match, owner) {
      const { id } = owner;
      owner.line[harm]();
      await cluster.ownerOf(WORLD, owner);
      await match.goesOn();
      await assertStandsStill(owner, match);
      await owner.reportsHealth(503);
      owner.line.mend();
      await assertRejoins(cluster, match, owner, id);
    },
  });
}

survives("a relay being cut off, while the other goes on", {
  isTold: true,
  async strike({ relays: [whole, severed] }, match) {
    severed.line.cut();
    await match.isMissed(match.viewers.slice(1));
    await severed.reportsHealth(503);
    assertFailure(await severed.command(WORLD, "clear"), 503, "unavailable", /./);
    await match.writer.progress();
    await whole.reportsHealth(200);
    severed.line.mend();
    await severed.reportsHealth(200);
  },
});

survives("NATS being killed altogether, and started again", {
  isTold: true,
  async strike({ nats, members }, match) {
    await Promise.all(nats.map((each) => each.kill()));
    await match.isMissed();
    for (const member of members) await member.reportsHealth(503);
    await Promise.all(nats.map((each) => each.start()));
    for (const member of members) await member.reportsHealth(200);
  },
});

survives("NATS being slow, and then silent for longer than a lease", {
  isTold: true,
  async strike({ members }, match, owner) {
    for (const { line } of members) line.slow(100);
    await match.goesOn();
    for (const { line } of members) line.blackHole();
    await match.isMissed();
    const { refusalCount } = match.writer;
    await match.writer.until("refusals", () => match.writer.refusalCount >= refusalCount + 6);
    await owner.reportsHealth(503);
    for (const { line } of members) line.mend();
  },
});

survives("the loss of each NATS server in turn, and so of every stream's leader", {
  isForFullSet: true,
  async strike({ nats }, match) {
    const orphaned = new Set<string>();
    const ledStreams = async () => (await Promise.all(nats.map((n) => n.ledStreams()))).flat();
    const streams = await ledStreams();
    for (const victim of nats) {
      for (const stream of await victim.ledStreams()) orphaned.add(stream);
      await victim.kill();
      await match.goesOn();
      await victim.start();
      await eventually("leaders", async () => (await ledStreams()).length === streams.length);
      await match.goesOn();
    }
    assert.ok(streams.length > 0);
    assert.deepEqual([...orphaned].sort(), streams.sort());
  },
});
