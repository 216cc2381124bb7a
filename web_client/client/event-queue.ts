import type { Client } from "./client.ts";
import { SluiceError } from "./commands.ts";
import type { WorldEvent } from "./messages.ts";

/** It listens at once, where a generator alone would wait until it is first asked. */
export function eventsOf(client: Client): AsyncGenerator<WorldEvent, void> {
  const queue: (WorldEvent | SluiceError)[] = [];
  const listening = new AbortController();
  let wake = () => {};

  function add(item: WorldEvent | SluiceError): void {
    queue.push(item);
    wake();
  }

  async function* take(): AsyncGenerator<WorldEvent, void> {
    try {
      for (;;) {
        const item = queue.shift();
        if (item instanceof SluiceError) throw item;
        if (item) yield item;
        else if (client.status.state === "refused") throw client.status.error;
        else if (client.status.state === "closed") return;
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      listening.abort();
    }
  }

  client.on("event", add, listening.signal);
  client.on("status", () => wake(), listening.signal);
  client.on(
    "gap",
    ({ after, next }) => {
      const message = `the events after ${after} are not kept, and the next is ${next}`;
      add(new SluiceError({ code: "gap", message }));
    },
    listening.signal,
  );
  return take();
}
