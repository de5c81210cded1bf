// A small picture of a garden, with the user's maze or else the solver's.

import { GROUND, hasOwnMaze, type Work } from "../state/work";

/** A larger garden is sampled. */
const MOST_PIXELS = 64;

export function drawThumbnail(canvas: HTMLCanvasElement, work: Work) {
  const {
    garden: { rows, cols, ground },
    bushes,
    solution,
  } = work;
  const planted = hasOwnMaze(work) ? bushes : solution?.mazes.at(-1)?.bushes;
  const step = Math.ceil(Math.max(rows, cols) / MOST_PIXELS);
  [canvas.width, canvas.height] = [Math.ceil(cols / step), Math.ceil(rows / step)];
  const [context, style] = [canvas.getContext("2d"), getComputedStyle(canvas)];
  const [path, rock, kept, bush] = ["path", "rock", "kept", "bush"].map((it) =>
    style.getPropertyValue(`--${it}`),
  );
  for (let pixel = 0; context && pixel < canvas.width * canvas.height; pixel++) {
    const [x, y] = [pixel % canvas.width, Math.floor(pixel / canvas.width)];
    const cell = step * (y * cols + x);
    const open = ground[cell] === GROUND.kept ? kept : path;
    context.fillStyle = (ground[cell] === GROUND.rock ? rock : planted?.[cell] ? bush : open) ?? "";
    context.fillRect(x, y, 1, 1);
  }
}
