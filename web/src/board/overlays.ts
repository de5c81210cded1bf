// What is drawn over the cells in Play. The context's unit is the cell.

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
  { hinted, garden }: Scene,
  { scale }: Camera,
  theme: Theme,
) {
  if (hinted.length === 0) return;
  context.beginPath();
  for (const { row, col, becomes } of hinted) {
    if (becomes === "path") {
      context.moveTo(col + 0.8, row + 0.5);
      context.arc(col + 0.5, row + 0.5, 0.3, 0, 2 * Math.PI);
    }
    for (const side of becomes === "bush" ? [-0.25, 0.25] : []) {
      context.moveTo(col + 0.5 - side, row + 0.25);
      context.lineTo(col + 0.5 + side, row + 0.75);
    }
  }
  if (!hinted[0]?.becomes || scale < 9) {
    // A cell more each way, so that the frame does not give the move away.
    const span = (axis: "row" | "col", count: number): [number, number] => [
      Math.max(hinted.reduce((least, at) => Math.min(least, at[axis]), count) - 1, 0),
      Math.min(hinted.reduce((most, at) => Math.max(most, at[axis]), 0) + 2, count),
    ];
    const [[top, bottom], [left, right]] = [span("row", garden.rows), span("col", garden.cols)];
    context.rect(left, top, right - left, bottom - top);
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
