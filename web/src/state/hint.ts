// A hint: first where a better maze differs, and then how. It stays while the player carries it out.

import { computed, effect, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import type { Garden, Place } from "../engine/protocol";
import { Spot } from "./notices";
import { edit, garden, opened, view, work } from "./store";
import { placeOf } from "./work";

export interface Hint {
  /** The cells in which the better maze differs from the one that it was asked for. */
  cells: number[];
  better: Uint8Array;
  /** Around those cells, with one more each way so that it does not give the move away. */
  frame: { first: Place; last: Place };
  showsMove: boolean;
}

export const hintSpot = new Spot();

const engine = new Engine();
const given = signal<Hint | undefined>();
export const isSearching = signal(false);

computed(() => [opened.value, garden.value, view.value]).subscribe(() => (given.value = undefined));

/** With the cells that are still to change. Any change elsewhere ends it. */
export const hint = computed(() => {
  const [current, { bushes }] = [given.value, work.value];
  if (!current) return undefined;
  const left = Array.from(bushes.keys()).filter((cell) => bushes[cell] !== current.better[cell]);
  return left.length > 0 && left.every((cell) => current.cells.includes(cell))
    ? { ...current, left }
    : undefined;
});

// A search for an earlier maze is of no use.
effect(() => {
  void [work.value.bushes, garden.value, view.value];
  if (isSearching.peek()) engine.close();
  if (!hint.value) given.value = undefined;
});

/** Finds a hint, or else takes the one on show a step further. */
export function advanceHint() {
  const [current, { bushes }] = [hint.value, work.value];
  if (current?.showsMove) return edit({ ...work.value, bushes: current.better });
  if (current) return void (given.value = { ...current, showsMove: true });
  if (isSearching.value) return;
  isSearching.value = true;
  void hintSpot
    .attempt("Cannot find a hint", async () => {
      const { better, isOptimal } = await engine.call("hint", garden.value, bushes);
      if (!better) return hintSpot.tell(isOptimal ? "No maze has more leaves." : "No better maze was found.");
      const cells = Array.from(bushes.keys()).filter((cell) => bushes[cell] !== better[cell]);
      given.value = { cells, better, frame: around(garden.value, cells), showsMove: false };
    })
    .finally(() => (isSearching.value = false));
}

function around(garden: Garden, cells: number[]): Hint["frame"] {
  const places = cells.map((cell) => placeOf(garden, cell));
  const least = (axis: keyof Place) => places.reduce((it, at) => Math.min(it, at[axis]), Infinity);
  const most = (axis: keyof Place) => places.reduce((it, at) => Math.max(it, at[axis]), 0);
  return {
    first: { row: Math.max(least("row") - 1, 0), col: Math.max(least("col") - 1, 0) },
    last: {
      row: Math.min(most("row") + 1, garden.rows - 1),
      col: Math.min(most("col") + 1, garden.cols - 1),
    },
  };
}
