import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { type GridScene, World } from "../../web_client/client/index.ts";
import { type LoggedEvent, writeEventsCsv } from "../../web_client/dashboard/csv.ts";
import { findGauges, writeReading, writeTime } from "../../web_client/dashboard/gauges.ts";
import { readLayout, writeLayout } from "../../web_client/dashboard/layout.ts";
import { type History, Recorder } from "../../web_client/dashboard/recorder.ts";
import { Series, SLICES } from "../../web_client/dashboard/series.ts";
import { hello } from "./worlds.ts";

describe("a dashboard's layout", () => {
  test("comes back from its fragment, which has a token only when given one", () => {
    const fragment = "#fields=dye,dye,pressure&charts=&span=1h";
    const layout = readLayout(`${fragment}&token=a.b.c`);
    assert.deepEqual(layout, { fields: ["dye", "dye", "pressure"], charts: [], span: "1h" });
    assert.equal(writeLayout(layout), fragment);
    assert.equal(writeLayout(layout, "a.b.c"), `${fragment}&token=a.b.c`);
    assert.equal(writeLayout(readLayout("")), "");
  });

  test("passes over nonsense, and cannot smuggle a token into a shared link", () => {
    const layout = readLayout("#charts=a,a,<b>,b%26token%3Dx,c&span=constructor");
    assert.equal(writeLayout(layout), "#charts=a,c");
  });
});

describe("a probe's series", () => {
  test("keeps a day in a bounded trace, and a spike of one reading with it", () => {
    const series = new Series();
    for (let time = 0; time < 3 * 86400; time++) series.add(time, time === 200_000 ? 9 : 1);
    const [times, highs, lows] = series.trace("24h");
    assert.equal(times.length, SLICES);
    assert.deepEqual(
      highs.filter((high) => high !== 1),
      [9],
    );
    assert.deepEqual(new Set(lows), new Set([1]));
    assert.deepEqual(new Set(series.trace("1h")[1]), new Set([1]));
  });

  test("breaks its line at nulls and at holes, until a hole is filled", () => {
    const series = new Series();
    for (const [time, value] of [1, null, 3].entries()) series.add(2 * time, value);
    series.add(12, 7);
    assert.deepEqual(series.trace("10min")[1], [1, null, 3, null, 7]);
    series.add(8, 5);
    assert.deepEqual(series.trace("10min")[1], [1, null, 3, 5, 7]);
  });
});

/** A world of one tick a second, whose probes read the tick. */
class Recorded {
  readonly asked: number[] = [];
  readonly recorder = new Recorder(
    (from) => this.#answer(from),
    () => {},
  );
  epoch = 1;
  isDown = false;
  #tick = 0;

  constructor(public names = ["a"]) {}

  summarise(tick: number): void {
    this.#tick = tick;
    const probes = Object.fromEntries(this.names.map((name) => [name, tick]));
    this.recorder.take({ epoch: this.epoch, tick, time: tick, paused: false, probes });
  }

  async readings(): Promise<(number | null)[] | undefined> {
    await settle();
    return this.recorder.series("a")?.trace("1min")[1];
  }

  async #answer(from: number): Promise<History> {
    this.asked.push(from);
    if (this.isDown) throw new Error("down");
    const tick = Array.from({ length: this.#tick - from + 1 }, (_, i) => from + i);
    const probes = Object.fromEntries(this.names.map((name) => [name, tick]));
    return { epoch: this.epoch, tick, time: tick, probes };
  }
}

describe("the recorder", () => {
  test("fetches the past, and a hole again after a failure", async () => {
    const world = new Recorded();
    world.summarise(3);
    assert.deepEqual(await world.readings(), [1, 2, 3]);
    world.isDown = true;
    world.summarise(8);
    assert.deepEqual(await world.readings(), [1, 2, 3, null, 8]);
    world.isDown = false;
    world.summarise(10);
    assert.deepEqual(await world.readings(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    assert.deepEqual(world.asked, [1, 4, 4]);
  });

  test("starts afresh in a new epoch or at an earlier tick, and drops a late answer", async () => {
    const world = new Recorded();
    world.summarise(5);
    world.epoch = 2;
    world.summarise(3);
    assert.deepEqual(await world.readings(), [1, 2, 3]);
    world.summarise(2);
    assert.deepEqual(await world.readings(), [1, 2]);
  });

  test("forgets a probe that has gone", async () => {
    const world = new Recorded(["a", "constructor"]);
    world.summarise(1);
    world.names = ["a"];
    world.summarise(2);
    assert.deepEqual(await world.readings(), [1, 2]);
    assert.equal(world.recorder.series("constructor"), undefined);
  });

  test("fetches only the holes of a thousand probes", async () => {
    const world = new Recorded(Array.from({ length: 1000 }, (_, i) => `p${i}`));
    for (const tick of [1, 2, 3, 4, 5, 6, 20]) {
      world.summarise(tick);
      await settle();
    }
    assert.deepEqual(world.asked, [1, 7]);
  });
});

describe("gauges", () => {
  test("have the scene's unit, or else that of the measure", () => {
    const probes = {
      own: { measure: "speed", unit: "knots" },
      speed: { measure: "velocity.x" },
      drag: { measure: "force.x" },
      load: { measure: "pressure", reduce: "integral" },
      share: { measure: "speed", reduce: "fraction" },
      lead: { difference: ["share", "share"] },
      mixed: { difference: ["speed", "drag"] },
    };
    const entries = Object.entries(probes).map(([name, p]) => [name, { type: "probe", ...p }]);
    const objects: GridScene["objects"] = Object.fromEntries(entries);
    const gauges = [...findGauges(new World(hello({ objects }))).values()];
    assert.deepEqual(
      gauges.map((gauge) => writeReading(0.5, gauge)),
      ["0.500 knots", "0.500 m/s", "0.500 N/m", "0.500 Pa · m²", "50.0 %", "50.0 %", "0.500"],
    );
  });

  test("write a time that rounds up to the next minute", () => {
    const times = [writeTime(59.96, 1), writeTime(5.25, 2), writeTime(90_061)];
    assert.deepEqual(times, ["1:00.0", "0:05.25", "25:01:01"]);
  });
});

test("in the events' CSV text stays text, and numbers stay numbers", () => {
  const event = { seq: 1, utc: "U", epoch: 2, tick: 3, time: 4, trigger: "-t", edge: "exit" };
  const lineFor = (label: string) =>
    writeEventsCsv([{ ...event, value: -5 } as LoggedEvent], () => label).split("\r\n")[1];
  const cells = {
    "=1+1": "'=1+1",
    " @SUM(A1)": "' @SUM(A1)",
    'a,"b"\nc': '"a,""b""\nc"',
    "a;=1": '"a;=1"',
    Größe: "Größe",
  };
  for (const [label, cell] of Object.entries(cells))
    assert.equal(lineFor(label), `1,U,2,3,4,'-t,${cell},exit,-5,`);
});
