// Two nodes and two relays on NATS. With SLUICE_CLUSTER=full there are three NATS servers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Nats } from "../../server/support/nats.ts";
import { eventually, Program } from "../../server/support/program.ts";
import { type Json, Server } from "../../server/support/server.ts";
import { SECRET } from "../../server/support/tokens.ts";
import { Line } from "./line.ts";

const IS_FULL = process.env.SLUICE_CLUSTER === "full";

export class Member extends Server {
  #isKilled = false;

  constructor(
    readonly name: string,
    readonly line: Line,
  ) {
    super();
  }

  /** That of a node's latest tenure. */
  get id(): string | undefined {
    return [...this.program.stderr.matchAll(/joined the cluster as node (\w+)/g)].at(-1)?.[1];
  }

  startNode(args: string[] = []): Promise<this> {
    return this.start({ args: ["--nats", this.line.urls, ...args] });
  }

  startRelay(): Promise<this> {
    const args = ["relay", "--listen", "127.0.0.1:0", "--nats", this.line.urls];
    return this.attach(new Program(args, { env: { SLUICE_SECRET: SECRET } }));
  }

  async kill(): Promise<void> {
    this.#isKilled = true;
    this.program.child.kill("SIGKILL");
    await this.program.outcome();
  }

  async leave(): Promise<void> {
    this.line.mend();
    this.program?.child.kill("SIGCONT");
    if (this.program && !this.#isKilled) await this.stop();
  }

  /** How many ticks of the world this process has run, if it has the world. */
  async ticksOf(world: string): Promise<number | undefined> {
    const text = (await this.get("/metrics")).bytes.toString();
    const match = text.match(new RegExp(`^sluice_tick_seconds_count{world="${world}"} (.+)`, "m"));
    return match ? Number(match[1]) : undefined;
  }

  reportsHealth(status: number): Promise<unknown> {
    const isSo = async () => (await this.get("/healthz")).status === status;
    return eventually(`${this.name} to answer /healthz with ${status}`, isSo);
  }
}

export interface ClusterOptions {
  natsCount?: number;
  /** The flags of each node. */
  nodeArgs?: string[];
}

export class Cluster {
  nats: Nats[] = [];
  nodes!: [Member, Member];
  relays!: [Member, Member];
  readonly members: Member[] = [];

  async start({ natsCount = IS_FULL ? 3 : 1, nodeArgs = [] }: ClusterOptions = {}): Promise<this> {
    this.nats = await Nats.startGroup(natsCount);
    this.nodes = [await this.add("node 0"), await this.add("node 1")];
    this.relays = [await this.add("relay 0"), await this.add("relay 1")];
    await Promise.all([
      ...this.nodes.map((node) => node.startNode(["--empty", ...nodeArgs])),
      ...this.relays.map((relay) => relay.startRelay()),
    ]);
    for (const relay of this.relays)
      await eventually("both nodes to join", async () => (await this.list(relay))?.length === 2);
    return this;
  }

  /** A member that has yet to be started. */
  async add(name: string): Promise<Member> {
    const member = new Member(name, await Line.start(this.nats));
    this.members.push(member);
    return member;
  }

  async list(front = this.relays[0]): Promise<Json[] | undefined> {
    return (await front.get("/v1/nodes")).json.nodes;
  }

  /** Waits for the world to have an owner, other than any that is given. */
  ownerOf(world: string, former?: Member): Promise<Member> {
    return eventually(`an owner of ${world}`, async () => {
      const owners = (await this.list())?.filter(({ worlds }) => worlds.includes(world)) ?? [];
      assert.ok(owners.length <= 1, JSON.stringify(owners));
      return this.members.find((each) => each !== former && each.id && each.id === owners[0]?.id);
    });
  }

  /** Fails unless each member that was not killed exits with 0, and no sanitizer has spoken. */
  async stop(): Promise<void> {
    const outcomes = await Promise.allSettled(this.members.map((member) => member.leave()));
    for (const { line } of this.members) line.close();
    await Promise.all(this.nats.map((nats) => nats.kill()));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  get logs(): string {
    return this.members.map(({ name, program }) => `${name}:\n${program?.stderr}`).join("\n");
  }
}

/** A test with a cluster of its own, whose logs are shown if it fails. */
export function clusterTest(
  name: string,
  options: ClusterOptions & { isForFullSet?: boolean },
  body: (cluster: Cluster) => Promise<void>,
): void {
  const skip = options.isForFullSet && !IS_FULL && "it needs SLUICE_CLUSTER=full";
  test(name, { skip }, async (t) => {
    const cluster = new Cluster();
    try {
      await body(await cluster.start(options));
    } catch (error) {
      t.diagnostic(cluster.logs);
      await cluster.stop().catch((later) => t.diagnostic(`${later}`));
      throw error;
    }
    await cluster.stop();
  });
}
