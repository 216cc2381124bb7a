import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeSubscriptions } from "../../web_client/client/subscriptions.ts";

test("merged subscriptions give each owner all that it asked for", () => {
  const merged = mergeSubscriptions([
    { fields: ["dye", "velocity"], codec: "compact", rate: 10, summary: 10 },
    { fields: ["velocity", "pressure"], max_message: 9000 },
    { summary: 60, rate: 60, max_message: 4000 },
  ]);
  assert.deepEqual(merged, {
    fields: ["dye", "velocity", "pressure"],
    codec: "compact",
    rate: 30,
    summary: 60,
    max_message: 4000,
  });
});

test("one subscription is left as it is, and none asks for nothing", () => {
  assert.deepEqual(mergeSubscriptions([{ fields: ["dye"] }]), { fields: ["dye"] });
  assert.deepEqual(mergeSubscriptions([]), {});
  assert.deepEqual(mergeSubscriptions([{}, { summary: 5 }]), { summary: 5 });
});
