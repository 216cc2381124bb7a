import assert from "node:assert/strict";
import { test } from "node:test";
import { readChoice, writeChoice } from "../../web_client/app/choice.ts";
import type { Color } from "../../web_client/client/index.ts";
import { formatMark, formatReading } from "../../web_client/stage/numbers.ts";
import { signedMap, vectorMap } from "../../web_client/views/colours.ts";
import { FieldValues } from "../../web_client/views/field-values.ts";
import { FIELDS } from "../../web_client/views/fields.ts";
import { Tracers } from "../../web_client/views/grid/tracers.ts";
import { SteadyRange } from "../../web_client/views/range.ts";

const wave = (peak: number) => Float32Array.from({ length: 10_000 }, (_, i) => peak * Math.sin(i));

/** CIE L*, which is not the space that the maps are drawn in. */
function lightness(colour: Color): number {
  const [r = 0, g = 0, b = 0] = colour.map((c) =>
    c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4,
  );
  return 116 * Math.cbrt(0.2126 * r + 0.7152 * g + 0.0722 * b) - 16;
}

test("a range is a round number that a few wild cells do not move", () => {
  const range = new SteadyRange();
  range.follow(wave(37).fill(1e6, 500, 530), 1, 0);
  assert.equal(range.limit, 40);
});

test("a range holds while its field wavers or flashes, and follows a lasting change", () => {
  const range = new SteadyRange();
  const limits = (peaks: number[]) =>
    peaks.map((peak) => {
      range.follow(wave(peak), 1, 1 / 30);
      return range.limit;
    });
  const wavering = Array.from({ length: 90 }, (_, i) => 3.9 + Math.sin(i / 3));
  assert.deepEqual(new Set(limits([...wavering, 10, 0])), new Set([4]));
  assert.ok((limits(Array(60).fill(100)).at(-1) ?? 0) >= 80);
  assert.ok((limits(Array(600).fill(1)).at(-1) ?? Infinity) <= 2);
});

test("the diverging map lightens in even steps, alike for both signs", () => {
  for (let x = 0.2; x < 0.95; x += 0.1) {
    const step = lightness(signedMap(x + 0.1, 0)) - lightness(signedMap(x, 0));
    assert.ok(Math.abs(step - 6.9) < 0.5, `${step} at ${x}`);
    assert.ok(Math.abs(lightness(signedMap(x, 0)) - lightness(signedMap(-x, 0))) < 3);
  }
});

test("every direction is about as light as any other", () => {
  const ring = Array.from({ length: 63 }, (_, i) =>
    lightness(vectorMap(Math.cos(i / 10), Math.sin(i / 10))),
  );
  assert.ok(Math.max(...ring) - Math.min(...ring) < 5, `${ring}`);
});

test("tracers drift at the flow's own speed", () => {
  const velocity = Object.assign(new FieldValues(), { columns: 2, rows: 2, channels: 2 });
  velocity.values = Float32Array.of(1, -2, 1, -2, 1, -2, 1, -2);
  const tracers = new Tracers();
  tracers.populate([900, 900]);
  const before = tracers.places;
  tracers.advance(velocity, [10, 5], 0.05);
  const drifted = tracers.places.filter(([x, y], i) => {
    const [oldX = 0, oldY = 0] = before[i] ?? [];
    return Math.hypot(x - oldX - 0.005, y - oldY + 0.02) < 1e-6;
  });
  // The rest have left the world or come to the end of their lives.
  assert.ok(drifted.length > 0.85 * before.length, `${drifted.length} of ${before.length}`);
});

test("a choice goes into the fragment beside the token, and an unknown field is the dye", () => {
  const offer = { fields: FIELDS, switches: { arrows: { label: "" }, stats: { label: "" } } };
  const choice = { field: "pressure", switches: ["arrows", "stats"] };
  const fragment = writeChoice("#token=a.b.c&show=solid", choice, offer);
  assert.equal(fragment, "#token=a.b.c&show=pressure&with=arrows,stats");
  assert.deepEqual(readChoice(fragment, offer), choice);
  const unknown = readChoice("#show=constructor&with=boundary", offer);
  assert.equal(writeChoice("#with=stats", unknown, offer), "");
});

test("numbers have three digits at any size", () => {
  const readings = [0, -0.5, 999.7, 12345.6, 2.5e-7, null].map((v) => formatReading(v, "Pa"));
  assert.deepEqual(readings, ["0 Pa", "−0.500 Pa", "1000 Pa", "12346 Pa", "2.50×10⁻⁷ Pa", "–"]);
  assert.deepEqual([formatMark(0.1 * 3), formatMark(-2e12)], ["0.3", "−2×10¹²"]);
});
