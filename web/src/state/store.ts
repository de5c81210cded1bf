// The open garden, and the few ways to change it.

import { batch, computed, signal } from "@preact/signals";
import { type Doc, newDoc } from "./doc";
import { type History, pushed, redone, undone } from "./history";
import type { Solution } from "./solution";
import { blankWork, type Work } from "./work";

export const VIEWS = ["draw", "play", "solve", "take"] as const;
export type View = (typeof VIEWS)[number];

export const doc = signal<Doc>(newDoc("Blank", blankWork()));
/** The document as it was opened. Whatever belongs to one garden ends when this changes. */
export const opened = signal(doc.value);
export const view = signal<View>("play");

export const history = computed(() => doc.value.history);
export const work = computed(() => history.value.present);
export const garden = computed(() => work.value.garden);
export const solution = computed(() => work.value.solution);

/** Puts another document on the board. */
export function show(next: Doc) {
  batch(() => (doc.value = opened.value = { ...next }));
}

function change(next: History) {
  if (next !== history.value) doc.value = { ...doc.value, history: next, changed: Date.now() };
}

/** Makes a step that can be undone. */
export function edit(next: Work) {
  if (next !== work.value) change(pushed(history.value, next));
}

/** Goes on with the last step, as a stroke does. */
export function amend(next: Work) {
  if (next !== work.value) change({ ...history.value, present: next });
}

/** Goes on with a solve. Steps that were made during it get its progress too, so that undoing a bush loses none. */
export function amendSolution(next: Solution) {
  const { past, present, future } = history.value;
  const updated = (step: Work) => (step.solution === present.solution ? { ...step, solution: next } : step);
  change({ past: past.map(updated), present: updated(present), future: future.map(updated) });
}

/** Takes back the last step for good, and brings back the `future` that it had ended. */
export function retract(future: readonly Work[]) {
  change({ ...undone(history.value), future });
}

export function undo() {
  change(undone(history.value));
}

export function redo() {
  change(redone(history.value));
}
