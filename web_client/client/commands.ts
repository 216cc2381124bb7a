// What surrounds the commands, whose own types are generated from the server's table.

import type { Command, SampleCommand, SubscribeCommand } from "./generated.ts";

export type Op = Command["op"];

/** Inferring the op, and not the whole command, leaves a misspelt argument an error. */
export type CommandOf<O extends Op> = { op: O } & Extract<Command, { op: O }>;

export type Subscription = Pick<
  SubscribeCommand,
  "fields" | "codec" | "rate" | "summary" | "max_message"
>;

export type Reply<C extends Command = Command> = { tick: number } & (C extends SampleCommand
  ? { values: (number | null)[] }
  : unknown);

/** A refusal by the server, or the code `unavailable` when there is no connection to it. */
export class SluiceError extends Error {
  override name = "SluiceError";
  readonly code: string;
  /** The value at fault, if there is one. */
  readonly path?: string;

  constructor({ code, message, path }: { code: string; message: string; path?: string }) {
    super(message);
    this.code = code;
    this.path = path;
  }
}
