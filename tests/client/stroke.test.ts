import assert from "node:assert/strict";
import { test } from "node:test";
import { type Command, type Point, Stroke, World } from "../../web_client/client/index.ts";
import { hello } from "./worlds.ts";

/** Draws a path that lasts half a second. */
function draw(world: World, path: (seconds: number) => Point, hertz: number): Command[] {
  const stroke = new Stroke(world, () => [2, 1, 0], { at: path(0), timeMs: 0 });
  const commands = stroke.begin();
  for (let i = 1; i <= hertz / 2; i++) {
    commands.push(...stroke.move({ at: path(i / hertz), timeMs: (1000 * i) / hertz }));
  }
  return [...commands, ...stroke.flush()];
}

/** What the server adds: one dab for each radius of the way. */
function totals(commands: Command[]) {
  const sum = { red: 0, momentumX: 0, momentumY: 0 };
  for (const command of commands) {
    if (command.op !== "dye" && command.op !== "force") continue;
    const { at, to, radius = Number.NaN } = command;
    const dabs = to ? Math.hypot(to[0] - at[0], to[1] - at[1]) / radius : 1;
    if (command.op === "dye") {
      sum.red += dabs * command.dye[0];
    } else {
      sum.momentumX += dabs * (command.velocity?.[0] ?? 0);
      sum.momentumY += dabs * (command.velocity?.[1] ?? 0);
    }
  }
  return sum;
}

test("a stroke adds the same dye and momentum at 30, 60, 240 and 1000 Hz", () => {
  const world = new World(hello());
  const curve = (t: number): Point => [0.2 + 4 * t * t, 0.2 + 0.6 * Math.sin(3 * t)];
  const expected = totals(draw(world, curve, 60));
  for (const hertz of [30, 240, 1000]) {
    const actual = totals(draw(world, curve, hertz));
    for (const key of ["red", "momentumX", "momentumY"] as const) {
      assert.ok(Math.abs(actual[key] / expected[key] - 1) < 0.01, `${key} at ${hertz} Hz`);
    }
  }
});

test("a fast mouse does not send more commands for its extra samples", () => {
  const commands = draw(new World(hello()), (t) => [t, 0.5], 1000);
  assert.ok(commands.length < 100, `${commands.length} commands`);
});

test("a pointer at rest leaves one drop and no force", () => {
  const commands = draw(new World(hello()), () => [1, 0.5], 60);
  assert.deepEqual(commands, [{ op: "dye", at: [1, 0.5], radius: 0.03, dye: [2, 1, 0] }]);
});

test("a stroke keeps within the world and the scene's limits", () => {
  const world = new World(hello({ play: { max_radius: 0.01, max_speed: 0.5, max_dye: 1 } }));
  const commands = draw(world, (t) => [8 * t, 0.5 - 3 * t], 60);
  assert.ok(commands.length > 20);
  for (const command of commands) {
    assert.ok(command.op === "dye" || command.op === "force");
    const [x, y] = command.to ?? command.at;
    assert.ok(x <= 2 && y >= 0 && Number(command.radius) <= 0.01);
    if (command.op === "dye")
      assert.ok(command.dye[0] <= 1 && command.dye[0] === 2 * command.dye[1]);
    else assert.ok(Math.hypot(...(command.velocity ?? [1])) <= 0.5);
  }
});

test("a stroke uses only the ops that the caller may", () => {
  for (const op of ["force", "dye"] as const) {
    const commands = draw(new World(hello({}, { ops: [op] })), (t) => [t, 0.5], 60);
    assert.deepEqual(new Set(commands.map((command) => command.op)), new Set([op]));
  }
});
