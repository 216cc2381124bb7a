// Each scene of the gallery does what it is there to show.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { DyeCommand, Point } from "../../web_client/client/index.ts";
import { runScene } from "./scenes.ts";

const addProbe = (name: string, probe: object) =>
  `objects.${name}=${JSON.stringify({ type: "probe", ...probe })}`;
const addBox = (name: string, min: Point, max: Point) => addProbe(name, { box: { min, max } });
const last = (values: number[]) => values.at(-1) ?? Number.NaN;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

test("the smoke rises to the top, by buoyancy alone", async () => {
  const settings = [addBox("top", [1.2, 1.5], [2, 1.8])];
  const hot = await runScene("smoke", { ticks: 180, settings });
  assert.ok(last(hot.readings("top")) > 0.05, `${last(hot.readings("top"))}`);
  assert.ok(Math.max(...hot.readings("updraught")) > 0.5);
  const cold = await runScene("smoke", { ticks: 20, settings: ["params.buoyancy=0"] });
  assert.equal(last(cold.readings("updraught")), 0);
});

test("the tunnel's lift swings at the rate of a vortex street, under a steady drag", async () => {
  const { readings } = await runScene("tunnel", { ticks: 420 });
  const [lift, drag] = [readings("lift").slice(150), readings("drag").slice(150)];
  assert.ok(Math.max(...lift) > 0.03 && Math.min(...lift) < -0.03, `${lift}`);
  assert.ok(Math.min(...drag) > 0.05, `${drag}`);

  const rises = lift.flatMap((value, i) => (value > 0 && (lift[i - 1] ?? 1) <= 0 ? [i] : []));
  const hertz = (60 * (rises.length - 1)) / (last(rises) - (rises[0] ?? 0));
  // The cylinder is 0.22 m across, in a wind of 1 m/s.
  const strouhal = hertz * 0.22;
  assert.ok(strouhal > 0.19 && strouhal < 0.25, `${strouhal}`);
});

test("the maze's dye passes a dead end by and reaches the exit, which opens a way there", async () => {
  const { entries, readings } = await runScene("maze", {
    ticks: 660,
    settings: [addBox("beyond", [0.2, 0.2], [3.8, 0.8])],
  });
  assert.deepEqual(
    entries.map(({ trigger }) => trigger),
    ["exit"],
  );
  assert.ok((entries[0]?.probes?.beyond ?? 1) < 0.01, JSON.stringify(entries));
  assert.ok(last(readings("beyond")) > 0.1, `${last(readings("beyond"))}`);
});

test("the plant keeps both tanks between their levels, and delivers purple", async () => {
  const outlet = { point: [15, 7.2] };
  const { entries, readings } = await runScene("plant", {
    ticks: 1200,
    settings: [
      "cells=[160, 90]",
      addProbe("redness", { ...outlet, measure: "dye.r" }),
      addProbe("blueness", { ...outlet, measure: "dye.b" }),
    ],
  });
  assert.deepEqual(
    new Set(entries.map(({ trigger }) => trigger)),
    new Set(["blend_high", "blend_low", "batch_high", "batch_low"]),
  );
  const levels = [...readings("blend_level"), ...readings("batch_level")];
  assert.ok(Math.min(...levels) > 0.3 && Math.max(...levels) < 0.9);
  assert.ok(last(readings("redness")) > 0.8 && last(readings("blueness")) > 0.8);
});

test("the river carries its colour downstream, and none onto the land", async () => {
  const { readings } = await runScene("river", {
    ticks: 240,
    settings: [addBox("reach", [3, 5], [3.5, 7]), addBox("land", [0, 0], [3.5, 2])],
  });
  assert.equal(readings("reach")[0], 0);
  assert.ok(last(readings("reach")) > 0.3, `${last(readings("reach"))}`);
  assert.ok(!(last(readings("land")) > 0));
});

test("the swirl's sparks range over all its width, and gather at a player's pointer", async () => {
  const pointer = { center: [14, 1.5] as Point, radius: 0.5 };
  const { readings } = await runScene("swirl", {
    ticks: 1020,
    settings: [
      "count=10000",
      ...[0, 4, 8, 12].map((x) =>
        addProbe(`from_${x}`, { measure: "count", box: { min: [x, 0], max: [x + 4, 9] } }),
      ),
      addProbe("near", { measure: "count", circle: pointer }),
    ],
    commands: [
      {
        tick: 900,
        op: "put",
        name: "hand",
        object: { type: "attractor", circle: pointer, strength: 3 },
      },
    ],
  });
  for (const x of [0, 4, 8, 12])
    assert.ok(Math.max(...readings(`from_${x}`).slice(300, 899)) > 1000, `from ${x}`);
  assert.ok(last(readings("near")) > (readings("near")[898] ?? 0) + 300, `${readings("near")}`);
});

test("the school keeps clear of the shark, and fills the net only when it is driven", async () => {
  const jaws = addProbe("jaws", { measure: "count", circle: { center: [3.2, 4.2], radius: 0.5 } });
  const calm = await runScene("school", { ticks: 1800, settings: [jaws] });
  assert.deepEqual(calm.entries, []);
  assert.ok(mean(calm.readings("jaws").slice(60)) < 1);

  const hook = { type: "attractor", point: [14, 4.5] as Point, strength: 4, reach: 4 } as const;
  const driven = await runScene("school", {
    ticks: 1500,
    commands: [
      { tick: 300, op: "move", name: "shark", to: [9, 4.5], seconds: 6 },
      { tick: 300, op: "put", name: "hand", object: hook },
    ],
  });
  assert.equal(driven.entries[0]?.trigger, "haul");
});

const FLOODS: Record<"amber" | "blue", DyeCommand> = {
  amber: { op: "dye", at: [2.6, 0.75], dye: [2, 0, 0] },
  blue: { op: "dye", at: [0.6, 1.05], dye: [0, 0, 2] },
};

for (const [team, rival] of [
  ["amber", "blue"],
  ["blue", "amber"],
] as const) {
  test(`${team} wins with more ink in its ring at the whistle, whatever comes after`, async () => {
    const { entries } = await runScene("teams", {
      ticks: 60,
      settings: ["objects.round.input=0.5"],
      commands: [
        { tick: 10, ...FLOODS[team], radius: 0.1 },
        { tick: 40, ...FLOODS[rival], radius: 0.5 },
      ],
    });
    assert.deepEqual(
      entries.map(({ trigger }) => trigger),
      ["whistle", `${team}_wins`],
    );
  });
}

test("the teams' own jets score, and a new round follows the whistle", async () => {
  const { entries } = await runScene("teams", {
    ticks: 300,
    settings: ["objects.round.input=4.5", "objects.next_round.below=-0.2"],
  });
  // The winner is named in the tick after the whistle, by the scores of that tick.
  const { amber, blue } = entries[1]?.probes ?? {};
  assert.ok(amber && blue, JSON.stringify(entries));
  const winner = amber > blue ? "amber_wins" : "blue_wins";
  assert.deepEqual(
    entries.map(({ trigger }) => trigger),
    ["whistle", winner, "next_round"],
  );
});

const addHeight = (body: string) => addProbe(`${body}_y`, { of: body, measure: "position.y" });

test("the pool has waves, on which all but the stone floats", async () => {
  const { readings } = await runScene("pool", {
    ticks: 180,
    settings: [
      ...["ball", "crate", "ring", "stone"].map(addHeight),
      addProbe("swell", { measure: "level", point: [1.1, 0, 0.3] }),
    ],
  });
  for (const body of ["ball", "crate", "ring"]) {
    const height = mean(readings(`${body}_y`).slice(100));
    assert.ok(height > 0.55 && height < 0.85, `${body} is at ${height}`);
  }
  assert.ok(last(readings("stone_y")) < 0.25, `${last(readings("stone_y"))}`);
  const swell = readings("swell").slice(100);
  assert.ok(Math.max(...swell) - Math.min(...swell) > 0.08, `${swell}`);
});

test("the dam holds until its gate opens, and the flood then strikes the pillar", async () => {
  const { entries, readings } = await runScene("dam", {
    ticks: 150,
    settings: [
      "objects.breach.above=1",
      addProbe("below", { measure: "count", box: { min: [2.2, 0, 0], max: [6, 2.6, 2.4] } }),
    ],
  });
  assert.deepEqual(
    entries.map(({ trigger, probes }) => [trigger, probes?.below]),
    [["breach", 0]],
  );
  assert.ok(Math.max(...readings("load")) > 2000, `${readings("load")}`);
  assert.ok(last(readings("below")) > 4000, `${last(readings("below"))}`);
});

test("the lock lifts the boat and shuts its tap when full, and the drain when low", async () => {
  const [fullBy, ticks] = [900, 1440];
  const { entries, readings } = await runScene("lock", {
    ticks,
    settings: [addHeight("boat")],
    commands: [{ tick: fullBy, op: "valve", name: "drain", opening: 1 }],
  });
  assert.deepEqual(
    entries.filter(({ tick }) => tick > 120).map(({ trigger, tick }) => [trigger, tick < fullBy]),
    [
      ["full", true],
      ["low", false],
    ],
  );
  const around = (probe: string, tick: number) => mean(readings(probe).slice(tick - 60, tick));
  assert.ok(Math.abs(around("level", fullBy) - 2.18) < 0.08, `${around("level", fullBy)}`);
  assert.ok(around("boat_y", fullBy) > 2.1, `${around("boat_y", fullBy)}`);
  assert.ok(Math.abs(around("fall", ticks)) < 0.1, `${around("fall", ticks)}`);
});
