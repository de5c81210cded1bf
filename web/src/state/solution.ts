// All that the solver has found for one garden.

import type { Bound, End, Gain, NoMaze, Progress } from "../engine/protocol";

export interface Solution {
  /** With rising leaves, and the seconds from the start. */
  readonly mazes: readonly Gain[];
  /** With falling values. */
  readonly bounds: readonly Bound[];
  readonly seconds: number;
  readonly proof?: Exclude<End, "passes">;
  readonly noMaze?: NoMaze;
}

export const NO_SOLUTION: Solution = { mazes: [], bounds: [], seconds: 0 };

const MOST_MAZES = 200;
const MOST_MAZE_BYTES = 12 << 20;

export function extended(old: Solution, { gains, seconds, bounds, end, noMaze }: Progress): Solution {
  let mazes = [...old.mazes];
  for (const gain of gains) {
    const last = mazes.at(-1);
    if (last && last.leaves > gain.leaves) continue;
    if (last?.leaves === gain.leaves) mazes[mazes.length - 1] = { ...last, bushes: gain.bushes };
    else mazes.push({ ...gain, seconds: old.seconds + gain.seconds });
    // Every other one goes, but never the first or the best.
    if (mazes.length > Math.min(MOST_MAZES, MOST_MAZE_BYTES / gain.bushes.length)) {
      mazes = mazes.filter((_, index, all) => index % 2 === 0 || index === all.length - 1);
    }
  }
  const lowest = old.bounds.at(-1)?.bound ?? Infinity;
  const lower = bounds
    .filter(({ bound }) => bound < lowest)
    .map((it) => ({ ...it, seconds: old.seconds + it.seconds }));
  const proof = end === "passes" ? undefined : end;
  return { mazes, bounds: [...old.bounds, ...lower], seconds: old.seconds + seconds, proof, noMaze };
}
