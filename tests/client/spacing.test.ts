import assert from "node:assert/strict";
import { test } from "node:test";
import {
  type Box,
  type Caption,
  sharedArea,
  shifted,
  spaceOut,
} from "../../web_client/views/spacing.ts";
import type { Vec2 } from "../../web_client/views/vectors.ts";

const PHONE: Vec2 = [390, 844];
const wheelAt = (left: number, top: number): Box => ({ left, top, width: 36, height: 36 });

function captionUnder(owner: Box, width = 80): Caption {
  const home = { left: owner.left + 18 - width / 2, top: owner.top + 44, width, height: 20 };
  return { home, owner, shift: [0, 0] };
}

test("captions in a crowded corner come clear of each other, the wheels, the palette and the edge", () => {
  const wheels = [wheelAt(2, 700), wheelAt(60, 700), wheelAt(60, 745), wheelAt(200, 300)];
  const obstacles = [...wheels, { left: 40, top: 790, width: 300, height: 44 }];
  const captions = wheels.map((wheel) => captionUnder(wheel));
  const shifts = spaceOut(captions, obstacles, PHONE);
  const boxes = captions.map(({ home }, i) => shifted(home, shifts[i] as Vec2));
  boxes.forEach((box, i) => {
    for (const other of [...obstacles, ...boxes.slice(0, i)])
      assert.equal(sharedArea(box, other), 0);
    assert.ok(box.left >= 0, `caption ${i} is cut off`);
    const around = { ...shifted(wheels[i] as Box, [-12, -12]), width: 60, height: 60 };
    assert.ok(sharedArea(box, around) > 0, `caption ${i} has left its wheel`);
  });
  assert.deepEqual(shifts[3], [0, 0]);
});

test("a caption that gave way stays put as its text narrows, and goes home when there is room", () => {
  const wheel = wheelAt(200, 300);
  const obstacles = [wheel, wheelAt(245, 340)];
  const [shift] = spaceOut([captionUnder(wheel)], obstacles, PHONE) as [Vec2];
  assert.notDeepEqual(shift, [0, 0]);
  const narrower = { ...captionUnder(wheel, 76), shift };
  assert.deepEqual(spaceOut([narrower], obstacles, PHONE), [shift]);
  assert.deepEqual(spaceOut([narrower], [wheel], PHONE), [[0, 0]]);
});
