// The numbers of the rows and columns, along the garden's top and left, or along the board's where the garden goes on past it.

import { type Camera, type Frame, MARGIN } from "./camera";
import type { Theme } from "./scene";

const LETTER_PIXELS = 6.5;

/** The numbers from 1 to `count` that get a label, if a label is as long as this many cells. */
export function labelled(count: number, cells: number): number[] {
  const step = [1, 2, 5, 10, 20, 50, 100, 200].find((it) => it >= cells) ?? 500;
  return Array.from({ length: Math.floor(count / step) }, (_, index) => (index + 1) * step);
}

/** The context's unit is the pixel. */
export function drawRuler(
  context: CanvasRenderingContext2D,
  frame: Frame,
  { x, y, scale }: Camera,
  theme: Theme,
) {
  const [left, top] = [Math.max(x - MARGIN, 0), Math.max(y - MARGIN, 0)];
  context.fillStyle = theme("table");
  if (y < MARGIN) context.fillRect(0, 0, frame.width, MARGIN - 1);
  if (x < MARGIN) context.fillRect(0, 0, MARGIN - 1, frame.height);
  context.fillStyle = theme("faint");
  Object.assign(context, { font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const numbers = (count: number) => labelled(count, (LETTER_PIXELS * (String(count).length + 1)) / scale);
  for (const col of numbers(frame.cols)) {
    const at = x + (col - 0.5) * scale;
    if (at > left + MARGIN) context.fillText(String(col), at, top + MARGIN / 2);
  }
  for (const row of numbers(frame.rows)) {
    const at = y + (row - 0.5) * scale;
    if (at > top + MARGIN) context.fillText(String(row), left + MARGIN / 2, at, MARGIN - 2);
  }
}
