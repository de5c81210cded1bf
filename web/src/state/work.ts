// The user's work, and the edits of it. No value is ever changed in place, so identity tells what is stale.

import type { Garden, Place } from "../engine/protocol";
import type { Solution } from "./solution";

export const GROUND = { free: 0, rock: 1, kept: 2 } as const;

/** The most rows, and the most columns. */
export const MAX_SIDE = 1024;

export interface Work {
  readonly garden: Garden;
  /** The user's own maze, with a 1 for each bush. */
  readonly bushes: Uint8Array;
  /** What the solver found for just this garden. */
  readonly solution?: Solution;
}

/** The user's maze starts with a bush on each free cell, and is dug out of those. */
export function newWork(garden: Garden): Work {
  return { garden, bushes: garden.ground.map((code) => Number(code === GROUND.free)) };
}

/** Whether the user has dug any cell. */
export function hasOwnMaze({ garden, bushes }: Work): boolean {
  return garden.ground.some((code, cell) => code === GROUND.free && bushes[cell] === 0);
}

export function placeOf({ cols }: Garden, cell: number): Place {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

export function blankWork(): Work {
  return newWork({ rows: 8, cols: 8, k: undefined, ground: new Uint8Array(64) });
}

export function isSameGarden(one: Garden, other: Garden): boolean {
  return one.cols === other.cols && one.k === other.k && areEqual(one.ground, other.ground);
}

export function areEqual(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  return (
    one === other || (one?.length === other?.length && !one?.some((cell, index) => cell !== other?.[index]))
  );
}

/** The same garden, with the same maze of the user's and the same best one of the solver's. */
export function isSameWork(one: Work, other: Work): boolean {
  const best = ({ solution }: Work) => solution?.mazes.at(-1)?.bushes;
  return (
    isSameGarden(one.garden, other.garden) &&
    areEqual(one.bushes, other.bushes) &&
    areEqual(best(one), best(other))
  );
}

/** Gives cells another ground. That ends the solution and `k`, which were for the old garden. */
export function withGround(work: Work, cells: number[], ground: number): Work {
  const painted = filled(work.garden.ground, cells, ground);
  if (painted === work.garden.ground) return work;
  const changed = cells.filter((cell) => work.garden.ground[cell] !== ground);
  const bushes = filled(work.bushes, changed, Number(ground === GROUND.free));
  return { garden: { ...work.garden, ground: painted, k: undefined }, bushes };
}

/** Plants or clears those of the cells that are free. */
export function withBushes(work: Work, cells: number[], bush: 0 | 1): Work {
  const changing = cells.filter((cell) => bush === 0 || work.garden.ground[cell] === GROUND.free);
  const bushes = filled(work.bushes, changing, bush);
  return bushes === work.bushes ? work : { ...work, bushes };
}

/** Cuts or extends the garden at its bottom and its right. */
export function resized(work: Work, rows: number, cols: number): Work {
  const old = work.garden;
  if (rows === old.rows && cols === old.cols) return work;
  const resize = (cells: Uint8Array, fresh: number) => {
    const result = new Uint8Array(rows * cols).fill(fresh);
    for (let row = 0; row < Math.min(rows, old.rows); row++) {
      result.set(cells.subarray(row * old.cols, row * old.cols + Math.min(cols, old.cols)), row * cols);
    }
    return result;
  };
  return {
    garden: { rows, cols, k: undefined, ground: resize(old.ground, GROUND.free) },
    bushes: resize(work.bushes, 1),
  };
}

/** The numbers of the garden's cells from one place to another. Each shares a side with the last, as a path must. */
export function cellsBetween({ rows, cols }: Garden, from: Place, to: Place): number[] {
  const [down, across] = [to.row - from.row, to.col - from.col];
  const steps = Math.abs(down) + Math.abs(across);
  const places = Array.from({ length: steps + 1 }, (_, step) => {
    const descended = Math.round((step * Math.abs(down)) / (steps || 1));
    return {
      row: from.row + Math.sign(down) * descended,
      col: from.col + Math.sign(across) * (step - descended),
    };
  });
  const inside = places.filter(({ row, col }) => row >= 0 && row < rows && col >= 0 && col < cols);
  return inside.map(({ row, col }) => row * cols + col);
}

/** The arrays that take its memory. Steps of the history share most of them. */
export function arraysOf({ garden, bushes, solution }: Work): Uint8Array[] {
  return [garden.ground, bushes, ...(solution?.mazes.map((maze) => maze.bushes) ?? [])];
}

function filled(values: Uint8Array, cells: number[], value: number): Uint8Array {
  if (cells.every((cell) => values[cell] === value)) return values;
  const copy = values.slice();
  for (const cell of cells) copy[cell] = value;
  return copy;
}
