// Messages to the user.

import { signal } from "@preact/signals";
import { Closed } from "../engine/engine";

export interface Notice {
  readonly kind: "error" | "note";
  readonly lines: readonly string[];
}

export const notice = signal<Notice | undefined>();

/** Unlike a notice, this stays on show for as long as it holds. */
export const isUnsaved = signal(false);

export function tell(...lines: string[]) {
  notice.value = { kind: "note", lines };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs an action. If it fails, the user sees `what`, such as "Cannot solve", and the cause. */
export async function attempt(what: string, action: () => unknown) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Closed)) notice.value = { kind: "error", lines: [`${what}: ${messageOf(error)}`] };
  }
}
