// What is drawn over the cells in Play. The context's unit is the cell.

import { placeOf } from "../state/work";
import type { Camera } from "./camera";
import type { Scene, Theme } from "./scene";

/** As one line through its cells. */
export function drawLoop(
  context: CanvasRenderingContext2D,
  { loop }: Scene,
  { scale }: Camera,
  theme: Theme,
) {
  context.beginPath();
  loop.forEach(({ row, col }) => context.lineTo(col + 0.5, row + 0.5));
  context.closePath();
  Object.assign(context, {
    strokeStyle: theme("mark"),
    lineWidth: Math.max(0.2, 2 / scale),
    lineJoin: "round",
  });
  context.stroke();
}

/** First a frame around all its cells, and then a ring on each to dig and a cross on each to plant over. */
export function drawHint(
  context: CanvasRenderingContext2D,
  { hint, garden }: Scene,
  { scale }: Camera,
  theme: Theme,
) {
  if (!hint) return;
  const { left, better, frame, showsMove } = hint;
  context.beginPath();
  for (const cell of showsMove ? left : []) {
    const { row, col } = placeOf(garden, cell);
    if (!better[cell]) {
      context.moveTo(col + 0.8, row + 0.5);
      context.arc(col + 0.5, row + 0.5, 0.3, 0, 2 * Math.PI);
    }
    for (const side of better[cell] ? [-0.25, 0.25] : []) {
      context.moveTo(col + 0.5 - side, row + 0.25);
      context.lineTo(col + 0.5 + side, row + 0.75);
    }
  }
  // Marks on small cells are hard to find without it.
  if (!showsMove || scale < 9) {
    const { first, last } = frame;
    context.rect(first.col, first.row, last.col - first.col + 1, last.row - first.row + 1);
  }
  // A light line under a dark one shows on bushes and on paths alike.
  for (const [colour, pixels] of [
    ["white", 8],
    [theme("hint"), 4],
  ] as const) {
    Object.assign(context, {
      strokeStyle: colour,
      lineWidth: Math.min(pixels / scale, Math.max(pixels / 36, 1 / scale)),
      lineCap: "round",
    });
    context.stroke();
  }
}
