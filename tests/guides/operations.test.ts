// Runs docs/guide-operations.md as an ordinary user, in a folder that stands for the system.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { promisify } from "node:util";
import { makeCertificate } from "../server/support/certificate.ts";
import { binary, PATIENCE_MS, temporaryFolder } from "../server/support/program.ts";
import { Server } from "../server/support/server.ts";
import { aimedAt, blocksOf } from "./blocks.ts";

const blocks = blocksOf("docs/guide-operations.md").map(({ code }) => code);
const [install = "", letIn = "", settings = "", nginx = "", watch = "", backUp = "", restore = ""] =
  blocks;
const unit = readFileSync("deploy/sluice.service", "utf8");

const STAND_INS = `
  sudo() { "$@"; }
  sudoedit() { test -f "$1"; }
  apt() { :; }
  sluice-service() { (set -a; . /etc/default/sluice; "$SLUICE" "$@"); }`;

class Machine {
  readonly root = temporaryFolder();
  server = new Server();

  constructor(t: TestContext, added = "") {
    const folders = ["etc/default", "etc/nginx/conf.d", "etc/prometheus", "var/backups"];
    for (const folder of folders) mkdirSync(join(this.root, folder), { recursive: true });
    for (const folder of ["deploy", "scenes"])
      cpSync(folder, join(this.root, "usr/share/doc/sluice", folder), { recursive: true });
    const shipped = readFileSync("deploy/debian/default/sluice", "utf8");
    const ours = "SLUICE_LISTEN=127.0.0.1:0\nSLUICE_BACKEND=cpu\nSLUICE_THREADS=1\n";
    writeFileSync(join(this.root, "etc/default/sluice"), this.#moved(shipped) + ours + added);
    t.after(() => this.server.stop());
  }

  #moved(text: string): string {
    return text.replace(/(?<=[ =])\/(etc|var|usr\/share)\//g, `${this.root}/$1/`);
  }

  /** Runs the unit's command line, with its settings. */
  async start(): Promise<void> {
    const line = unit.match(/^ExecStart=(.*)/m)?.[1]?.replace("/usr/bin/sluice", '"$0"');
    const script = this.#moved(`set -a; . /etc/default/sluice; exec ${line}`);
    this.server = await new Server().start({
      env: { SLUICE_SECRET: undefined },
      wrap: () => ["sh", "-c", script, binary],
    });
  }

  /** Runs the unit's command for `systemctl reload`. */
  async reload(): Promise<void> {
    await this.#shell(`export MAINPID=${this.server.program.child.pid}
      ${unit.match(/^ExecReload=(.*)/m)?.[1]}`);
  }

  async #shell(code: string): Promise<string> {
    const script = aimedAt(this.server, this.#moved(`${STAND_INS}\n${code}`));
    const { stdout } = await promisify(execFile)(
      "bash",
      ["-e", "-o", "pipefail", "-c", script.replace("-g prometheus", "")],
      { env: { PATH: process.env.PATH, SLUICE: binary }, timeout: PATIENCE_MS },
    );
    return stdout;
  }

  /** Returns what the block prints. */
  async run(block: string): Promise<string> {
    let printed = "";
    for (const part of block.split(/^sudo systemctl (\w+) sluice.*\n/m)) {
      if (part === "stop" || part === "restart") await this.server.stop();
      if (part === "start" || part === "restart") await this.start();
      else if (part !== "stop") printed += await this.#shell(part);
    }
    return printed;
  }
}

async function startMachine(t: TestContext, added?: string): Promise<Machine> {
  const machine = new Machine(t, added);
  await machine.start();
  return machine;
}

test("only the blocks that need apt or Docker are left untried", () => {
  assert.equal(blocks.length, 8);
  assert.match(install, /^scripts\/deb\n/);
  assert.match(blocks[7] ?? "", /^docker build -f deploy\/Dockerfile /);
});

test("an operator lets a player in, watches the service, and restores a backup", async (t) => {
  const machine = await startMachine(t, settings);
  const statusOf = async (world: string, token: string | null) =>
    (await machine.server.get(`/v1/worlds/${world}`, { token })).status;
  assert.equal(await statusOf("sandbox", null), 401, "a proxy must not publish the demo");

  const link = /https:\/\/example\.org\/fluid\/w\/demo#token=(\S+)/;
  const player = (await machine.run(letIn)).match(link)?.[1] ?? "";
  assert.equal(await statusOf("demo", player), 200);

  await machine.run(nginx);
  assert.match(await machine.run(watch), /"ok":true.*sluice_viewers\{world="demo"\} 0/s);

  await machine.run(backUp);
  assert.equal(statSync(join(machine.root, "var/backups/sluice.tar.gz")).mode & 0o777, 0o600);
  const admin = (await machine.run("sudo sluice-service token --role admin")).trim();
  await machine.server.request("DELETE", "/v1/worlds/demo", { token: admin });
  assert.equal(await statusOf("demo", admin), 404);
  await machine.run(restore);
  assert.equal(await statusOf("demo", player), 200);
});

test("a reload leaves a server without TLS running", async (t) => {
  const machine = await startMachine(t, "ARGUMENTS='sandbox --ephemeral'");
  await machine.reload();
  assert.equal((await machine.server.get("/healthz", { token: null })).status, 200);
});

test("a reload has a server with TLS read its certificate", async (t) => {
  const machine = await startMachine(t, `ARGUMENTS='sandbox ${makeCertificate().flags.join(" ")}'`);
  await machine.reload();
  await machine.server.program.logs(/read the certificate and its key again/);
});
