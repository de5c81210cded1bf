// Which maze the board shows, and what the library says of it.

import { computed, effect, signal } from "@preact/signals";
import { Engine, quickEngine } from "../engine/engine";
import type { Garden, Inspection, Losses } from "../engine/protocol";
import { hidesOwnMaze } from "./answer";
import { Spot } from "./notices";
import { running } from "./solving";
import { garden, opened, solution, view, work } from "./store";
import { hasOwnMaze } from "./work";

export type Source = "garden" | "own" | "solver";

/** Each takes a search through the maze. */
const MOST_SUSPECTS = 8;

/** What the user has chosen to take away. */
export const taken = signal<Source>("solver");
/** The number of an earlier maze of the solver, while the user steps back through them. */
export const earlier = signal<number | undefined>();
export const showsEdges = signal(false);
export const showsLosses = signal(false);

// Take away offers the maze that was last on the board.
let lastView = view.peek();
view.subscribe((next) => {
  if (lastView === "solve" || lastView === "play")
    taken.value = lastView === "play" && hasOwnMaze(work.peek()) ? "own" : "solver";
  lastView = next;
});

solution.subscribe(() => (earlier.value = undefined));

/** Only Solve steps back. Elsewhere it is the best. */
export const solverMaze = computed(() =>
  solution.value?.mazes.at(view.value === "solve" ? (earlier.value ?? -1) : -1),
);

export const source = computed((): Source => {
  const hasOnlyOwn = !solverMaze.value && hasOwnMaze(work.value);
  const take = taken.value === "solver" && hasOnlyOwn ? "own" : taken.value;
  const wanted = { draw: "garden", play: "own", solve: "solver", take } as const;
  const isMissing = wanted[view.value] === "solver" ? !solverMaze.value : hidesOwnMaze.value;
  return isMissing ? "garden" : wanted[view.value];
});

export const bushes = computed(
  () => ({ garden: undefined, own: work.value.bushes, solver: solverMaze.value?.bushes })[source.value],
);

export const inspectionSpot = new Spot(() => [opened.value, garden.value]);

const lastInspection = signal<
  (Inspection & { garden: Garden; bushes: Uint8Array; source: Source }) | undefined
>();

/** It is of this garden and source, though it can be a moment behind the bushes. */
export const inspection = computed(() => {
  const last = lastInspection.value;
  return last?.garden === garden.value && last.source === source.value ? last : undefined;
});

/** The cells that may have closed the cycle to show: those that were just dug, and then the one that closed the last. */
function suspects(planted: Uint8Array): Uint32Array {
  const [last, dug] = [inspection.peek(), [] as number[]];
  for (let cell = 0; last?.source === "own" && cell < planted.length && dug.length < MOST_SUSPECTS; cell++)
    if (last.bushes[cell] && !planted[cell]) dug.push(cell);
  return Uint32Array.from([...dug, ...(last?.cycle.slice(0, 1) ?? [])]);
}

// Only one request is out at a time, so that a quick stroke builds no queue.
const isInspecting = signal(false);
let asked: unknown[] = [];
effect(() => {
  const subject = { garden: garden.value, bushes: bushes.value, source: source.value };
  const { bushes: planted } = subject;
  const wasAsked = Object.values(subject).every((part, index) => part === asked[index]);
  if (isInspecting.value || !planted || wasAsked) return;
  [isInspecting.value, asked] = [true, Object.values(subject)];
  void inspectionSpot
    .attempt("Cannot judge the maze", async () => {
      lastInspection.value = {
        ...(await quickEngine.call("inspect", subject.garden, planted, suspects(planted))),
        ...subject,
        bushes: planted,
      };
    })
    .finally(() => (isInspecting.value = false));
});

export const lossSpot = new Spot(() => [garden.value, bushes.value]);

const lossEngine = new Engine();
const wantsLosses = computed(() => showsLosses.value && view.value === "solve" && !running.value);
export const losses = signal<Losses | undefined>();

effect(() => {
  losses.value = undefined;
  const [current, planted] = [garden.value, wantsLosses.value ? bushes.value : undefined];
  if (!planted) return;
  void lossSpot.attempt("Cannot show the losses", async () => {
    losses.value = await lossEngine.call("losses", current, planted);
    lossEngine.close();
  });
  return () => lossEngine.close();
});
