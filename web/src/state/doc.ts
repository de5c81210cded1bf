// A garden as a document: it has a name, and an undo history of its own.

import type { History } from "./history";
import { areEqual, type Work } from "./work";

export interface Doc {
  readonly id: string;
  readonly name: string;
  /** When it was last changed, as `Date.now()` gives it. */
  readonly changed: number;
  readonly history: History;
  readonly best?: Best;
}

/** The best valid maze that the user has had in Play, and the garden that it was for. */
export interface Best {
  readonly leaves: number;
  readonly cols: number;
  readonly ground: Uint8Array;
  readonly bushes: Uint8Array;
}

/** Unless the garden has been redrawn since. */
export function bestOf({ best, history }: Doc): Best | undefined {
  const { cols, ground } = history.present.garden;
  return best?.cols === cols && areEqual(best.ground, ground) ? best : undefined;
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
