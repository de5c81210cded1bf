// Which part of the garden the board shows.

import type { Place } from "../engine/protocol";

export interface Point {
  x: number;
  y: number;
}

/** The pixel of the garden's top left corner, and the pixels along a cell's side. */
export interface Camera extends Point {
  scale: number;
}

/** A garden's cells, and its board's pixels. */
export interface Frame {
  rows: number;
  cols: number;
  width: number;
  height: number;
}

/** It has room for the numbers of the rows and columns. */
export const MARGIN = 18;
const LARGEST_SCALE = 72;

export function fitted({ rows, cols, width, height }: Frame): Camera {
  const room = Math.min((width - 2 * MARGIN) / cols, (height - 2 * MARGIN) / rows);
  const scale = room >= 4 ? Math.min(Math.floor(room), LARGEST_SCALE) : Math.max(room, 0.01);
  return { scale, x: Math.round((width - cols * scale) / 2), y: Math.round((height - rows * scale) / 2) };
}

/** What lies at `from` comes to lie at `to`, larger by the factor. The garden never leaves the board. */
export function moved(camera: Camera, frame: Frame, from: Point, to: Point, factor = 1): Camera {
  const scale = Math.min(Math.max(camera.scale * factor, fitted(frame).scale), LARGEST_SCALE);
  const along = (axis: "x" | "y", cells: number, pixels: number) => {
    const wanted = to[axis] - ((from[axis] - camera[axis]) * scale) / camera.scale;
    const farthest = pixels - MARGIN - cells * scale;
    return Math.min(Math.max(wanted, Math.min(MARGIN, farthest)), Math.max(MARGIN, farthest));
  };
  return { scale, x: along("x", frame.cols, frame.width), y: along("y", frame.rows, frame.height) };
}

/** Moved just far enough to show a cell. */
export function showing(camera: Camera, frame: Frame, { row, col }: Place): Camera {
  const from = { x: camera.x + col * camera.scale, y: camera.y + row * camera.scale };
  const within = (pixel: number, pixels: number) =>
    Math.min(Math.max(pixel, MARGIN), pixels - MARGIN - camera.scale);
  return moved(camera, frame, from, { x: within(from.x, frame.width), y: within(from.y, frame.height) });
}

/** It may lie outside the garden. */
export function placeAt({ x, y, scale }: Camera, point: Point): Place {
  return { row: Math.floor((point.y - y) / scale), col: Math.floor((point.x - x) / scale) };
}

/** The first and the last cell that are in view, and that `showing` need not move the camera for. */
export function wholeCells({ x, y, scale }: Camera, frame: Frame): { first: Place; last: Place } {
  // A pixel of slack, since `showing` puts a cell right at the margin.
  const first = (corner: number, count: number) =>
    Math.min(Math.max(Math.ceil((MARGIN - 1 - corner) / scale), 0), count - 1);
  const last = (corner: number, pixels: number, count: number) =>
    Math.min(Math.floor((pixels - MARGIN + 1 - corner) / scale), count) - 1;
  return {
    first: { row: first(y, frame.rows), col: first(x, frame.cols) },
    last: { row: last(y, frame.height, frame.rows), col: last(x, frame.width, frame.cols) },
  };
}
