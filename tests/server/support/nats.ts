// Real NATS servers with JetStream, on loopback.

import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { delimiter } from "node:path";
import { eventually, Program, temporaryFolder } from "./program.ts";

// Debian keeps nats-server there.
const PATH = [process.env.PATH, "/usr/sbin"].join(delimiter);

/** Ports below the range from which the system picks its own, so that none is taken meanwhile. */
async function freePort(): Promise<number> {
  for (;;) {
    const listener = createServer().listen(
      20_000 + Math.floor(10_000 * Math.random()),
      "127.0.0.1",
    );
    if (!(await once(listener, "listening").catch(() => undefined))) continue;
    const { port } = listener.address() as AddressInfo;
    await once(listener.close(), "close");
    return port;
  }
}

export class Nats {
  program!: Program;
  readonly #folder = temporaryFolder();
  #flags: string[] = [];

  private constructor(
    readonly name: string,
    readonly port: number,
    readonly routePort: number,
    private readonly monitorPort: number,
  ) {}

  /** Several form a cluster. They tell no client of each other, so that none gets round a `Line`. */
  static async startGroup(count: number): Promise<Nats[]> {
    const ports = new Set<number>();
    while (ports.size < 3 * count) ports.add(await freePort());
    const group = Array.from({ length: count }, (_, index) => {
      const [port = 0, routePort = 0, monitorPort = 0] = [...ports].slice(3 * index);
      return new Nats(`nats-${index}`, port, routePort, monitorPort);
    });
    const route = ({ routePort }: Nats) => `nats://127.0.0.1:${routePort}`;
    const routes = ["--routes", group.map(route).join(), "--cluster_name", "test"];
    for (const nats of count > 1 ? group : [])
      nats.#flags = ["--cluster", route(nats), "--no_advertise", ...routes];
    await Promise.all(group.map((nats) => nats.start()));
    if (count > 1) await Promise.all(group.map((nats) => nats.#knowsLeader()));
    return group;
  }

  get url(): string {
    return `nats://127.0.0.1:${this.port}`;
  }

  /** Again after `kill`, it has what it had stored. */
  async start(): Promise<void> {
    const ports = ["--port", `${this.port}`, "--http_port", `${this.monitorPort}`];
    const storage = ["--jetstream", "--store_dir", this.#folder];
    const flags = ["--name", this.name, "--addr", "127.0.0.1", ...ports, ...storage];
    const wrap = () => ["nats-server", ...flags, ...this.#flags];
    this.program = new Program([], { wrap, env: { PATH } });
    await this.program.logs(/Server is ready/);
  }

  async kill(): Promise<void> {
    this.program.child.kill("SIGKILL");
    await this.program.outcome();
  }

  /** Lets the test's process end, which then ends this one. */
  unref(): void {
    const { child } = this.program;
    for (const handle of [child, ...child.stdio]) (handle as Socket | null)?.unref();
  }

  /** The streams that this server leads. */
  async ledStreams(): Promise<string[]> {
    type Stream = { name: string; cluster?: { leader?: string } };
    const { account_details = [] } = await this.#report();
    return account_details
      .flatMap(({ stream_detail = [] }) => stream_detail)
      .filter(({ cluster }: Stream) => cluster?.leader === this.name)
      .map(({ name }: Stream) => name);
  }

  async #report() {
    const url = `http://127.0.0.1:${this.monitorPort}/jsz?accounts=true&streams=true`;
    return (await fetch(url)).json();
  }

  #knowsLeader(): Promise<unknown> {
    return eventually(
      "JetStream's leader",
      async () => (await this.#report()).meta_cluster?.leader,
    );
  }
}
