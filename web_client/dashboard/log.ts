// The latest events, newest first.

import type { Change, Gap } from "../client/index.ts";
import { element } from "../common/element.ts";
import { find } from "../common/find.ts";
import type { LoggedEvent } from "./csv.ts";
import type { Sight } from "./desk.ts";
import { writeReading, writeTime } from "./gauges.ts";
import { setText } from "./text.ts";

const MAX_ENTRIES = 200;
const RESTARTS: Partial<Record<Change["op"], string>> = {
  reset: "The world started again",
  load: "A save was loaded",
  rewind: "The world was rewound",
};

interface Entry {
  date?: Date;
  time?: number;
  what: string;
  reading?: string;
  tone: "enter" | "exit" | "error" | "remark";
}

const TIME_OF_DAY = new Intl.DateTimeFormat([], { timeStyle: "medium" });
const DATE_AND_TIME = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "medium" });

function describe(event: LoggedEvent, { world, gauges }: Sight): Entry {
  const { trigger: name, edge, value, error, time, utc } = event;
  const trigger = world.objects.get(name ?? "");
  const label = trigger?.label || name;
  const moment = { date: new Date(utc), time };
  if (error || !edge) {
    const subject = label ? `${label} failed` : "The world stopped";
    return { ...moment, what: `${subject}: ${error?.message}`, tone: "error" };
  }
  const gauge = trigger?.type === "trigger" ? gauges.get(trigger.probe) : undefined;
  const what = `${label} ${edge === "enter" ? "entered" : "exited"}`;
  return { ...moment, what, reading: writeReading(value, gauge), tone: edge };
}

function createRow({ date, time, what, reading = "", tone }: Entry): HTMLElement {
  const clock = element("time");
  if (date) clock.dateTime = date.toISOString();
  const cells = [clock, time === undefined ? "" : writeTime(time, 2), what, reading];
  return element("tr", { className: tone }, ...cells.map((cell) => element("td", {}, cell)));
}

export class Log {
  readonly #body = find("#events tbody");
  /** What has come since the last drawing. */
  #waiting: ((sight: Sight) => Entry)[] = [];
  #hasCaughtUp = false;
  #today = "";

  takeEvent(event: LoggedEvent): void {
    // The readings of every probe are not kept with it.
    const kept = { ...event, probes: undefined };
    this.#add((sight) => describe(kept, sight));
  }

  takeGap({ after, next }: Gap): void {
    const lost = next - after - 1;
    const what =
      lost > 0
        ? `The server no longer keeps the ${lost.toLocaleString("en")} events at this place`
        : "The server has started its events afresh";
    this.#add(() => ({ what, tone: "remark" }));
  }

  takeChange({ op }: Change): void {
    const [what, date] = [RESTARTS[op], new Date()];
    if (what) this.#add(() => ({ date, what, tone: "remark" }));
  }

  draw(sight: Sight): void {
    const entries = this.#waiting.map((describe) => describe(sight)).reverse();
    this.#waiting = [];
    this.#body.prepend(...entries.map(createRow));
    for (const row of [...this.#body.children].slice(MAX_ENTRIES)) row.remove();
    this.#writeClocks();

    const isEmpty = this.#body.childElementCount === 0;
    find("#events .scroller").hidden = isEmpty;
    find("#events .note").hidden = !isEmpty;
    // Past events come before the first summary, and are not read aloud.
    if (this.#hasCaughtUp && entries[0]) setText(find("#announcement"), entries[0].what);
    this.#hasCaughtUp = sight.summary !== undefined;
  }

  #add(describe: (sight: Sight) => Entry): void {
    if (this.#waiting.push(describe) > MAX_ENTRIES) this.#waiting.shift();
  }

  /** An event gains its date at midnight. */
  #writeClocks(): void {
    const today = new Date().toDateString();
    const due = today === this.#today ? "time[datetime]:empty" : "time[datetime]";
    this.#today = today;
    for (const clock of this.#body.querySelectorAll<HTMLTimeElement>(due)) {
      const date = new Date(clock.dateTime);
      clock.textContent = (date.toDateString() === today ? TIME_OF_DAY : DATE_AND_TIME).format(
        date,
      );
    }
  }
}
