// Runs the binary that SLUICE_BINARY names, away from the user's own settings and data.

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const binary = resolve(process.env.SLUICE_BINARY ?? "build/sluice");

/** Whatever a test waits for comes well within this, on a busy machine too. */
export const PATIENCE_MS = 60_000;

const scratch = mkdtempSync(join(tmpdir(), "sluice-test-"));
const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});

/** A new, empty folder that goes away with the test file's process. */
export function temporaryFolder(): string {
  return mkdtempSync(join(scratch, "folder-"));
}

/** A temporary folder that holds these texts, by their files' names. */
export function folderWith(files: Record<string, string>): string {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

export async function withDeadline<T>(promise: Promise<T>, what: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`gave up waiting for ${what}`)), PATIENCE_MS);
  });
  return Promise.race([promise, deadline]).finally(() => clearTimeout(timer));
}

/** Asks again and again, for what no message announces, and returns the first truthy answer. */
export async function eventually<T>(
  what: string,
  ask: () => T | undefined | false | Promise<T | undefined | false>,
): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(20);
  }
}

export interface LaunchOptions {
  /** Undefined removes a variable. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** Turns the command line into another that runs it, such as one that sets a limit first. */
  wrap?: (command: string[]) => string[];
}

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export class Program {
  readonly child: ChildProcess;
  stdout = "";
  stderr = "";
  readonly #closed: Promise<number | null>;

  constructor(args: string[], { env, cwd, wrap = (command) => command }: LaunchOptions = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SLUICE_"));
    const [file = binary, ...rest] = wrap([binary, ...args]);
    this.child = spawn(file, rest, {
      cwd,
      env: { ...Object.fromEntries(inherited), XDG_STATE_HOME: scratch, ...env },
    });
    running.add(this.child);
    this.child.stdout?.setEncoding("utf8").on("data", (text) => {
      this.stdout += text;
    });
    this.child.stderr?.setEncoding("utf8").on("data", (text) => {
      this.stderr += text;
    });
    this.#closed = new Promise((done) => this.child.on("close", done));
    this.child.on("close", () => running.delete(this.child));
  }

  /** Waits until stdout matches. */
  prints(pattern: RegExp): Promise<RegExpMatchArray> {
    const printed = new Promise<RegExpMatchArray>((done, fail) => {
      const look = () => {
        const match = this.stdout.match(pattern);
        if (match) done(match);
      };
      this.child.stdout?.on("data", look);
      this.#closed.then(() => fail(new Error(`sluice exited early:\n${this.stderr}`)));
      look();
    });
    return withDeadline(printed, `sluice to print ${pattern}`);
  }

  /** Waits until stderr matches. */
  async logs(pattern: RegExp): Promise<void> {
    while (this.child.stderr && !pattern.test(this.stderr))
      await withDeadline(once(this.child.stderr, "data"), `sluice to log ${pattern}`);
  }

  /** Waits for the exit, and fails on a sanitizer's report or a failed check. */
  async outcome(): Promise<Outcome> {
    const status = await withDeadline(this.#closed, "sluice to exit").finally(() =>
      this.child.kill("SIGKILL"),
    );
    assert.doesNotMatch(this.stderr, /Sanitizer|runtime error|sluice: bug/, this.stderr);
    return { status, stdout: this.stdout, stderr: this.stderr };
  }
}

export function sluice(args: string[], options?: LaunchOptions): Promise<Outcome> {
  return new Program(args, options).outcome();
}
