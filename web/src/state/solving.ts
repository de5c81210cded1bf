// Running the solver in slices, and stopping it.

import { batch, effect, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import type { Calls, Garden } from "../engine/protocol";
import type { Doc } from "./doc";
import { Spot } from "./notices";
import { extended, NO_SOLUTION, type Solution } from "./solution";
import { amendSolution, edit, garden, opened, solution, work } from "./store";

/** How often the board hears of the run. Each maze of a big garden takes a while to hand over, so its slices are longer. */
export function sliceSeconds({ rows, cols }: Garden): number {
  return Math.max(0.1, (rows * cols) / 2e6);
}

export interface Limits {
  seed: number;
  /** Without them the run goes on until it is stopped, or proved. */
  passes?: number;
  boundShare?: number;
}

interface Run {
  readonly doc: Doc;
  readonly garden: Garden;
  readonly seed: number;
  /** Whether the board has had any of its progress. */
  isShown: boolean;
  /** The work's solution as this run left it. If the work has another, an edit or an undo has ended the run. */
  solution: Solution | undefined;
  passes: number;
  /** The slice under way. Stop does not wait for it, so its progress is applied when the run goes on. */
  slice?: Promise<ReturnType<Calls["advance"]>>;
}

export const solverSpot = new Spot(() => [opened.value, garden.value]);

const engine = new Engine();
let run: Run | undefined;

/** While the solver runs, a token of the press that started it. The loop of an earlier press sees that it must end. */
export const running = signal<symbol | undefined>();
export const effort = signal<{ seed: number; passes: number; memoryBytes: number } | undefined>();

effect(() => {
  const [currentDoc, currentGarden, currentSolution] = [opened.value, garden.value, solution.value];
  if (run && (run.doc !== currentDoc || run.garden !== currentGarden || run.solution !== currentSolution))
    abandon();
});

function abandon() {
  run = running.value = effort.value = undefined;
  engine.close();
}

/** A run that has shown nothing is dropped, so that Go on starts from what is on the board. */
export function stop() {
  if (run?.isShown) running.value = undefined;
  else abandon();
}

/** From nothing, or from a maze with these bushes. */
export function solve(limits: Limits, start?: Uint8Array) {
  abandon();
  void solverSpot.attempt("Cannot solve", () => drive(NO_SOLUTION, limits, start));
}

/** After a reload or an undo, or with another seed, a new run starts from the best maze. */
export function goOn(limits: Limits) {
  if (run?.seed !== limits.seed) abandon();
  const soFar = solution.value ?? NO_SOLUTION;
  void solverSpot.attempt("Cannot go on", () => drive(soFar, limits, soFar.mazes.at(-1)?.bushes));
}

async function drive(soFar: Solution, { seed, passes, boundShare }: Limits, start?: Uint8Array) {
  const token = (running.value = Symbol());
  const isNew = !run;
  const own = (run ??= {
    doc: opened.value,
    garden: garden.value,
    seed,
    isShown: false,
    solution: solution.value,
    passes: 0,
  });
  const lastPass = passes === undefined ? undefined : own.passes + passes;
  try {
    if (isNew) await engine.call("begin", own.garden, start, seed);
    for (let isFirst = true; running.value === token; isFirst = false) {
      const isStale = own.slice !== undefined;
      const passesLeft = lastPass === undefined ? undefined : Math.max(0, lastPass - own.passes);
      const progress = await (own.slice ??= engine.call(
        "advance",
        sliceSeconds(own.garden),
        passesLeft,
        boundShare,
      ));
      if (running.value !== token) return;
      const next = (soFar = extended(soFar, progress));
      Object.assign(own, { slice: undefined, isShown: true, passes: progress.passes, solution: next });
      batch(() => {
        if (isFirst) edit({ ...work.value, solution: next });
        else amendSolution(next);
        effort.value = { seed, passes: progress.passes, memoryBytes: progress.memoryBytes };
        if (progress.end && !isStale) stop();
      });
      if (next.proof) return abandon();
    }
  } catch (error) {
    if (run === own) abandon();
    throw error;
  }
}
