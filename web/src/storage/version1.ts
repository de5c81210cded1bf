// From records of version 1 to documents.
//
// Such a record has the one history of a visit, in which opening a garden was a step like any other. It is cut there:
//
//   example  stroke  bush | link  bush  bush | resized  stroke

import * as v from "valibot";
import type { Doc } from "../state/doc";
import { type History, holds } from "../state/history";
import { isSameGarden, isSameWork, newWork, type Work } from "../state/work";
import { isWork } from "./record";

const Version1 = v.object({
  version: v.literal(1),
  history: v.object({ past: v.array(v.unknown()), present: v.unknown(), future: v.array(v.unknown()) }),
});
const Solved = v.object({
  solution: v.object({ mazes: v.array(v.object({ seconds: v.number(), leaves: v.number() })) }),
});

export interface Migrated {
  docs: Doc[];
  /** The keys of the records of which nothing, or only a part, could be read. */
  damaged: string[];
}

/** The records come with their keys, the latest first. The garden that one had on the board gets its key as an id. */
export function migrated(records: [key: string, record: unknown][], now: number): Migrated {
  const [docs, damaged]: [Doc[], string[]] = [[], []];
  for (const [key, record] of records) {
    const { past, present, future } = v.is(Version1, record)
      ? record.history
      : { past: [], present: undefined, future: [] };
    const steps = [...[...past].reverse(), present, ...future].map(withClimb());
    if (!steps.every(isWork)) damaged.push(key);
    const shown = steps[past.length];
    const histories = drawings(steps.filter(isWork)).map((drawing) => historyOf(drawing, shown));
    // The latest first, and the one on the board before all.
    histories.reverse().sort((a, b) => Number(b.present === shown) - Number(a.present === shown));
    histories.forEach((history, number) => {
      // Each visit copied the history of the one before.
      if (docs.some((doc) => holds(doc.history, history))) return;
      const [id, name] = [number === 0 ? key : `${key}.${number}`, `Earlier garden ${docs.length + 1}`];
      docs.push({ id, name, changed: now - docs.length, history });
    });
  }
  return { docs: docs.map((doc) => ({ ...doc, history: overgrown(doc.history) })), damaged };
}

/** In version 1 the user's maze began with no bush, where it now begins with all. */
function overgrown({ past, present, future }: History): History {
  const step = (work: Work) => (work.bushes.includes(1) ? work : { ...work, ...newWork(work.garden) });
  return { past: past.map(step), present: step(present), future: future.map(step) };
}

/** Version 1 drew its chart from the mazes. Steps that shared a solution still do. */
function withClimb() {
  const upgraded = new Map<object, object>();
  return (step: unknown): unknown => {
    if (!v.is(Solved, step)) return step;
    const climb = step.solution.mazes.map(({ seconds, leaves }) => ({ seconds, leaves }));
    if (!upgraded.has(step.solution)) upgraded.set(step.solution, { ...step.solution, climb });
    return { ...step, solution: upgraded.get(step.solution) };
  };
}

function drawings(steps: Work[]): [Work, ...Work[]][] {
  const all: [Work, ...Work[]][] = [];
  for (const [index, step] of steps.entries()) {
    const before = steps[index - 1];
    if (before && isEdit(before, step)) all.at(-1)?.push(step);
    else all.push([step]);
  }
  return all;
}

/** A stroke gives all its cells one ground. It keeps the very array of the bushes, unless it covers one. */
function isEdit(before: Work, after: Work): boolean {
  const [old, { cols, k, ground }] = [before.garden, after.garden];
  // Opening the same garden again would bury its maze among the undo steps.
  if (isSameGarden(old, after.garden)) return old === after.garden || isSameWork(before, after);
  if (old.cols !== cols || old.ground.length !== ground.length || k !== undefined) return false;
  const painted = ground.filter((it, cell) => it !== old.ground[cell]);
  const isCovered = (cell: number) => ground[cell] !== old.ground[cell];
  const keepsBushes =
    after.bushes === before.bushes ||
    (after.bushes.includes(1) &&
      after.bushes.every((bush, cell) => bush === (isCovered(cell) ? 0 : before.bushes[cell])));
  return keepsBushes && painted.every((it) => it === painted[0]);
}

/** At the step that was on the board, or else at the last. */
function historyOf(steps: [Work, ...Work[]], shown: unknown): History {
  const found = steps.findIndex((step) => step === shown);
  const at = found < 0 ? steps.length - 1 : found;
  return { past: steps.slice(0, at).reverse(), present: steps[at] ?? steps[0], future: steps.slice(at + 1) };
}
