import assert from "node:assert/strict";
import { test } from "node:test";
import { triggerProgress } from "../../web_client/client/index.ts";

const cases = [
  { limit: { above: 2 }, value: 0.5, progress: 0.25 },
  { limit: { above: 2 }, value: 7, progress: 1 },
  { limit: { above: 2 }, value: -1, progress: 0 },
  { limit: { above: 2 }, value: null, progress: 0 },
  { limit: { above: 0 }, value: -1, progress: 0 },
  { limit: { above: -2 }, value: -4, progress: 0.5 },
  { limit: { below: 2 }, value: 4, progress: 0.5 },
  { limit: { below: 2 }, value: 1, progress: 1 },
  { limit: { below: -2 }, value: -0.5, progress: 0.25 },
];

for (const { limit, value, progress } of cases) {
  test(`${value} is ${progress} of the way to ${JSON.stringify(limit)}`, () => {
    assert.equal(triggerProgress({ type: "trigger", probe: "ink", ...limit }, value), progress);
  });
}
