// All that the solver has found for one garden.

import type { Bound, End, Gain, NoMaze, Progress } from "../engine/protocol";

/** The leaves at some second from the start. */
export type Mark = Pick<Gain, "seconds" | "leaves">;

export interface Solution {
  /** For the replay, with rising leaves. The last is the best. */
  readonly mazes: readonly Gain[];
  /** For the chart. It has far more gains than there is room for mazes. */
  readonly climb: readonly Mark[];
  /** With falling values. */
  readonly bounds: readonly Bound[];
  readonly seconds: number;
  readonly proof?: Exclude<End, "passes">;
  readonly noMaze?: NoMaze;
  readonly outOfReach?: string;
}

export const NO_SOLUTION: Solution = { mazes: [], climb: [], bounds: [], seconds: 0 };

const MOST_MAZES = 200;
const MOST_MAZE_BYTES = 12 << 20;
const MOST_MARKS = 500;

export function extended(
  old: Solution,
  { gains, seconds, bounds, end, noMaze, outOfReach }: Progress,
): Solution {
  const [mazes, climb] = [[...old.mazes], [...old.climb]];
  for (const { leaves, bushes, seconds } of gains) {
    const [last, mark] = [mazes.at(-1), { leaves, seconds: old.seconds + seconds }];
    if (last?.leaves === leaves) mazes[mazes.length - 1] = { ...last, bushes };
    if (last && last.leaves >= leaves) continue;
    mazes.push({ ...mark, bushes });
    climb.push(mark);
    if (mazes.length > Math.min(MOST_MAZES, MOST_MAZE_BYTES / bushes.length)) dropOne(mazes);
    if (climb.length > MOST_MARKS) dropOne(climb);
  }
  const lowest = old.bounds.at(-1)?.bound ?? Infinity;
  const lower = bounds
    .filter(({ bound }) => bound < lowest)
    .map((it) => ({ ...it, seconds: old.seconds + it.seconds }));
  const proof = end === "passes" ? undefined : end;
  return {
    mazes,
    climb,
    bounds: [...old.bounds, ...lower],
    seconds: old.seconds + seconds,
    proof,
    noMaze,
    outOfReach,
  };
}

/** The solution of a maze that comes without a run, and so without a bound. */
export function ofMaze(bushes: Uint8Array, leaves: number): Solution {
  return { ...NO_SOLUTION, mazes: [{ bushes, leaves, seconds: 0 }], climb: [{ leaves, seconds: 0 }] };
}

/** With a maze that has as many leaves in the place of the best. */
export function withBest(old: Solution, bushes: Uint8Array): Solution {
  return { ...old, mazes: old.mazes.map((maze) => (maze === old.mazes.at(-1) ? { ...maze, bushes } : maze)) };
}

/** Drops the mark whose neighbours lie closest together on the chart. The first and the best always stay. */
function dropOne(marks: Mark[]) {
  const span = (from: number, to: number, axis: (mark: Mark) => number) => {
    const [one, other] = [marks.at(from), marks.at(to)];
    return one && other ? axis(other) - axis(one) : 0;
  };
  const axes = [({ leaves }: Mark) => leaves, ({ seconds }: Mark) => Math.log(seconds + 0.01)];
  const gap = (index: number) =>
    axes.reduce((sum, axis) => sum + span(index, index + 2, axis) / (span(0, -1, axis) || 1), 0);
  const gaps = marks.slice(2).map((_, index) => gap(index));
  marks.splice(1 + gaps.indexOf(Math.min(...gaps)), 1);
}
