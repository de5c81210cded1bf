// Drawing a scene. Small cells are the pixels of one picture, and large ones also get a shape, so that they differ by more
// than colour.

import type { Place } from "../engine/protocol";
import { GROUND } from "../state/work";
import { type Camera, type Frame, placeAt } from "./camera";
import { drawHint, drawLoop } from "./overlays";
import { drawRuler } from "./ruler";
import { paintAt, type PaintName, PAINTS, type Scene, type Theme } from "./scene";

const LEAST_SCALE_WITH_SHAPES = 9;

/** SVG paths in a square of 10, which the legend shows too. */
export const SHAPES: Record<PaintName, string> = {
  path: "",
  rock: "M1.6 7.8 2.4 3.6 5.2 1.8 8 3.4 8.5 7.8Z",
  bush: "M3.1 8.1a1.9 1.9 0 0 1-.4-3.8 2.3 2.3 0 0 1 4.6 0 1.9 1.9 0 0 1-.4 3.8Z",
  leaf: "M2.2 7.8Q1.8 2 7.8 2.2 8 8.2 2.2 7.8Z",
  kept: "M4.2 2h1.6v2.2H8v1.6H5.8V8H4.2V5.8H2V4.2h2.2Z",
  cutOff: "M1 3 3 1h1.2L1 4.2ZM1 7.4 7.4 1h1.2L1 8.6ZM3.8 9 9 3.8V5L5 9ZM8 9l1-1v1Z",
};

let cached: { key: unknown[]; picture: HTMLCanvasElement } | undefined;

export function draw(canvas: HTMLCanvasElement, scene: Scene, frame: Frame, camera: Camera, cursor?: Place) {
  const [context, style] = [canvas.getContext("2d"), getComputedStyle(canvas)];
  if (!context) return;
  const theme: Theme = (name) => style.getPropertyValue(`--${name}`);
  [canvas.width, canvas.height] = [frame.width * devicePixelRatio, frame.height * devicePixelRatio];
  context.scale(devicePixelRatio, devicePixelRatio);
  context.save();
  context.transform(camera.scale, 0, 0, camera.scale, camera.x, camera.y);
  context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 1;
  context.drawImage(picture(scene, theme), 0, 0);
  if (camera.scale >= LEAST_SCALE_WITH_SHAPES) {
    const cells = visibleCells(frame, camera);
    drawLines(context, frame, camera, theme);
    if (scene.hasEdges) drawEdges(context, scene, cells, theme);
    drawShapes(context, scene, cells, theme);
  }
  drawLoop(context, scene, camera, theme);
  drawHint(context, scene, camera, theme);
  context.lineWidth = 3 / camera.scale;
  const reach = Math.max(0.5, 5 / camera.scale);
  for (const [places, colour] of [
    [scene.marks, "mark"],
    [cursor ? [cursor] : [], "focus"],
  ] as const) {
    context.strokeStyle = theme(colour);
    for (const { row, col } of places)
      context.strokeRect(col + 0.5 - reach, row + 0.5 - reach, 2 * reach, 2 * reach);
  }
  context.restore();
  drawRuler(context, frame, camera, theme);
}

/** A pixel for each cell. It is made again only when the cells or the theme change. */
function picture({ garden, paints, shades }: Scene, theme: Theme): HTMLCanvasElement {
  const key = [paints, shades, theme("path")];
  if (cached?.key.every((part, index) => part === key[index])) return cached.picture;
  const channels = (name: string) =>
    [1, 3, 5].map((at) =>
      parseInt(
        theme(name)
          .trim()
          .slice(at, at + 2),
        16,
      ),
    );
  // With losses the maze fades, and each shade adds heat.
  const colour = (paint: PaintName, shade: number) => {
    const [own, path, heat] = [channels(paint), channels("path"), channels("heat")];
    const mix = (from = 0, to = 0, share: number) => from + (to - from) * share;
    const rgb = own.map((part, index) =>
      shades ? mix(mix(part, path[index], 0.7), heat[index], shade / 9) : part,
    );
    return [...rgb, 255];
  };
  const table = PAINTS.flatMap((paint) => Array.from({ length: 10 }, (_, shade) => colour(paint, shade)));
  const palette = new Uint32Array(Uint8Array.from(table.flat()).buffer);
  const image = new ImageData(garden.cols, garden.rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) {
    pixels[cell] = palette[10 * (paints[cell] ?? 0) + (shades?.[cell] ?? 0)] ?? 0;
  }
  const picture = Object.assign(cached?.picture ?? document.createElement("canvas"), {
    width: garden.cols,
    height: garden.rows,
  });
  picture.getContext("2d")?.putImageData(image, 0, 0);
  cached = { key, picture };
  return picture;
}

function visibleCells({ rows, cols, width, height }: Frame, camera: Camera): Place[] {
  const [first, last] = [placeAt(camera, { x: 0, y: 0 }), placeAt(camera, { x: width, y: height })];
  const cells = [];
  for (let row = Math.max(first.row, 0); row <= Math.min(last.row, rows - 1); row++) {
    for (let col = Math.max(first.col, 0); col <= Math.min(last.col, cols - 1); col++)
      cells.push({ row, col });
  }
  return cells;
}

function drawLines(
  context: CanvasRenderingContext2D,
  { rows, cols }: Frame,
  { scale }: Camera,
  theme: Theme,
) {
  context.fillStyle = theme("grid");
  for (let row = 0; row <= rows; row++) context.fillRect(0, row - 0.5 / scale, cols, 1 / scale);
  for (let col = 0; col <= cols; col++) context.fillRect(col - 0.5 / scale, 0, 1 / scale, rows);
}

function drawEdges(context: CanvasRenderingContext2D, scene: Scene, cells: Place[], theme: Theme) {
  const isOpen = (row: number, col: number) => !["rock", "bush"].includes(paintAt(scene, row, col) ?? "rock");
  context.fillStyle = theme("edge");
  for (const { row, col } of cells.filter(({ row, col }) => isOpen(row, col))) {
    if (isOpen(row, col + 1)) context.fillRect(col + 0.42, row + 0.42, 1.16, 0.16);
    if (isOpen(row + 1, col)) context.fillRect(col + 0.42, row + 0.42, 0.16, 1.16);
  }
}

/** Each shape is drawn once, and then copied, which is far faster than a path for each cell. */
function drawShapes(context: CanvasRenderingContext2D, scene: Scene, cells: Place[], theme: Theme) {
  const side = Math.ceil(context.getTransform().a);
  const stamp = (paint: PaintName) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = canvas.getContext("2d");
    pen?.scale(side / 10, side / 10);
    if (pen) pen.fillStyle = theme(`on-${paint}`);
    pen?.fill(new Path2D(SHAPES[paint]));
    return canvas;
  };
  const stamps = new Map(PAINTS.filter((paint) => SHAPES[paint]).map((paint) => [paint, stamp(paint)]));
  context.globalAlpha = scene.shades ? 0.3 : 1;
  for (const { row, col } of cells) {
    const isKept = scene.garden.ground[row * scene.garden.cols + col] === GROUND.kept;
    const shape = stamps.get(isKept ? "kept" : (paintAt(scene, row, col) ?? "path"));
    if (shape) context.drawImage(shape, col, row, 1, 1);
  }
  context.globalAlpha = 1;
}
