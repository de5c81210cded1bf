// Undo and redo.

import { arraysOf, isSameWork, type Work } from "./work";

export interface History {
  /** The latest first, in both lists. */
  readonly past: readonly Work[];
  readonly present: Work;
  readonly future: readonly Work[];
}

/** Enough for 256 strokes at the largest size. */
const MOST_BYTES = 256 << 20;

export function stepsOf({ past, present, future }: History): Work[] {
  return [...past, present, ...future];
}

/** Whether it has each step of the other. */
export function holds(history: History, other: History): boolean {
  const steps = stepsOf(history);
  return stepsOf(other).every((step) => steps.some((it) => isSameWork(it, step)));
}

export function pushed({ past, present }: History, next: Work): History {
  return trimmed({ past: [present, ...past], present: next, future: [] }, MOST_BYTES);
}

export function undone(history: History): History {
  const [last, ...past] = history.past;
  return last ? { past, present: last, future: [history.present, ...history.future] } : history;
}

export function redone(history: History): History {
  const [next, ...future] = history.future;
  return next ? { past: [history.present, ...history.past], present: next, future } : history;
}

/** Without the farthest steps, if all would take more than these bytes. The nearest each way always stays. */
export function trimmed({ past, present, future }: History, bytes: number): History {
  const counted = new Set(arraysOf(present));
  const fitting = (steps: readonly Work[]) => {
    const excess = steps.findIndex((step) => {
      for (const array of arraysOf(step)) {
        if (!counted.has(array)) bytes -= array.length;
        counted.add(array);
      }
      return bytes < 0;
    });
    return excess < 0 ? steps : steps.slice(0, Math.max(1, excess));
  };
  return { past: fitting(past), present, future: fitting(future) };
}
