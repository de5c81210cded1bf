import { expect, test } from "vitest";
import { fitted, moved, placeAt, showing } from "./camera";

const frame = { rows: 1024, cols: 1024, width: 800, height: 600 };
const point = { x: 400, y: 300 };
const close = moved(fitted(frame), frame, point, point, 40);

test("zooming keeps the cell under the pointer, and ends at the whole garden", () => {
  expect(placeAt(close, point)).toEqual(placeAt(fitted(frame), point));
  expect(moved(close, frame, point, point, 0.001).scale).toBe(fitted(frame).scale);
});

test("panning cannot lose the garden, and a far cell comes into view", () => {
  expect(placeAt(moved(close, frame, point, { x: 1e6, y: 1e6 }), { x: 20, y: 20 })).toEqual({
    row: 0,
    col: 0,
  });
  const last = { row: 1023, col: 1023 };
  expect(placeAt(showing(close, frame, last), { x: 780, y: 580 })).toEqual(last);
});
