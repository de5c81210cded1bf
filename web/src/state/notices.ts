// Messages to the user. Each stands at a spot beside the control that caused it, and goes when its subject changes.

import { effect, type Signal, signal, untracked } from "@preact/signals";
import { Closed } from "../engine/engine";
import { garden, opened, solution, view, work } from "./store";

export interface Notice {
  readonly kind: "error" | "note";
  readonly lines: readonly string[];
}

/** Reads the signals that a message is about. */
export type Subject = () => readonly unknown[];

/** Whatever the user does next ends such a message. The solver's progress does not. */
export const workInView: Subject = () => [opened.value, garden.value, work.value.bushes, view.value];

/** As `workInView`, for a message that is also about the solver's maze. */
export const mazesInView: Subject = () => [...workInView(), solution.value?.mazes.at(-1)?.leaves];

/** A signal that is emptied whenever its subject changes. */
export function about<Value>(subject: Subject): Signal<Value | undefined> {
  const value = signal<Value | undefined>();
  let last = subject();
  effect(() => {
    const now = subject();
    if (!areSame(last, now)) value.value = undefined;
    last = now;
  });
  return value;
}

export class Spot {
  readonly notice: Signal<Notice | undefined>;

  constructor(private readonly subject: Subject = workInView) {
    this.notice = about(subject);
  }

  tell(...lines: string[]) {
    this.notice.value = { kind: "note", lines };
  }

  /** Runs an action. If it fails while the subject is the same, the user sees `what`, such as "Cannot solve", and the cause. */
  async attempt(what: string, action: () => unknown) {
    const before = untracked(this.subject);
    this.notice.value = undefined;
    try {
      await action();
    } catch (error) {
      if (error instanceof Closed || !areSame(before, untracked(this.subject))) return;
      this.notice.value = { kind: "error", lines: [`${what}: ${messageOf(error)}.`] };
    }
  }
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}

function areSame(one: readonly unknown[], other: readonly unknown[]) {
  return one.every((part, index) => part === other[index]);
}
