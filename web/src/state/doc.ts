// A garden as a document: it has a name, and an undo history of its own.

import type { History } from "./history";
import type { Work } from "./work";

export interface Doc {
  readonly id: string;
  readonly name: string;
  /** When it was last changed, as `Date.now()` gives it. */
  readonly changed: number;
  readonly history: History;
}

export const LONGEST_NAME = 80;

export function newDoc(name: string, work: Work): Doc {
  const history = { past: [], present: work, future: [] };
  return { id: newToken(), name: name.slice(0, LONGEST_NAME), changed: Date.now(), history };
}

export function copyOf(doc: Doc): Doc {
  return {
    ...doc,
    id: newToken(),
    name: `${doc.name.slice(0, LONGEST_NAME - 7)} (copy)`,
    changed: Date.now(),
  };
}

/** `crypto.randomUUID` is missing on a page without HTTPS. */
export function newToken(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
