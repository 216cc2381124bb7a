// What surrounds the commands, whose own types are generated from the server's table.

import type { Command, SampleCommand, SubscribeCommand } from "./generated.ts";

export type Op = Command["op"];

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

  constructor({ code, message }: { code: string; message: string }) {
    super(message);
    this.code = code;
  }
}
