// The page's state, and the few ways to change the work.

import { computed, signal } from "@preact/signals";
import { type History, pushed, redone, undone } from "./history";
import type { Solution } from "./solution";
import { newWork, type Work } from "./work";

export const VIEWS = ["draw", "play", "solve", "take"] as const;
export type View = (typeof VIEWS)[number];

const blank = newWork({ rows: 8, cols: 8, k: undefined, ground: new Uint8Array(64) });

export const history = signal<History>({ past: [], present: blank, future: [] });
export const view = signal<View>("solve");

export const work = computed(() => history.value.present);
export const garden = computed(() => work.value.garden);
export const solution = computed(() => work.value.solution);

/** Makes a step that can be undone. */
export function edit(next: Work) {
  if (next !== work.value) history.value = pushed(history.value, next);
}

/** Goes on with the last step, as a stroke does. */
export function amend(next: Work) {
  if (next !== work.value) history.value = { ...history.value, present: next };
}

/** Goes on with a solve. Steps that were made during it get its progress too, so that undoing a bush loses none. */
export function amendSolution(next: Solution) {
  const { past, present, future } = history.value;
  const updated = (step: Work) => (step.solution === present.solution ? { ...step, solution: next } : step);
  history.value = { past: past.map(updated), present: updated(present), future: future.map(updated) };
}

/** Takes back the last step for good. */
export function retract() {
  history.value = { ...undone(history.value), future: [] };
}

export function undo() {
  history.value = undone(history.value);
}

export function redo() {
  history.value = redone(history.value);
}
