// The player's way from puzzle to puzzle, and the best maze that they have had in each garden.

import { effect } from "@preact/signals";
import { remember } from "../storage/tab";
import { bestOf, type Doc, newDoc } from "./doc";
import { openBegun, refresh } from "./gardens";
import { openingSpot } from "./opening";
import { firstToPlay, gardenFor, type Level, nameOf, type Puzzle, puzzle } from "./puzzles";
import { inspection } from "./shown";
import { doc, opened, show, view, work } from "./store";
import { hasOwnMaze, newWork } from "./work";

/** One that is among the `gardens` opens as it was left. */
export function openPuzzle(wanted: Puzzle, gardens: readonly Doc[] = []) {
  return openingSpot.attempt("Cannot open the puzzle", async () => {
    const before = opened.peek();
    const [name, garden] = [nameOf(wanted), await gardenFor(wanted)];
    if (opened.peek() !== before || (await openBegun(name, garden, gardens))) return;
    show(newDoc(name, newWork(garden)));
    remember("garden", undefined);
    remember("example", name);
  });
}

export async function openLevel(level: Level, number = 1) {
  const { gardens } = await refresh();
  await openPuzzle(firstToPlay({ level, number }, gardens), gardens);
}

export function openNext() {
  return puzzle.value ? openLevel(puzzle.value.level, puzzle.value.number + 1) : openLevel("Easy");
}

/** It is no step of the history, so Undo does not take it back. */
export function keepTheBest() {
  effect(() => {
    const judged = inspection.value;
    if (view.value !== "play" || judged?.bushes !== work.peek().bushes || !hasOwnMaze(work.peek())) return;
    const { leaves, garden, bushes } = judged;
    if (leaves && leaves > (bestOf(doc.peek())?.leaves ?? 0))
      doc.value = { ...doc.peek(), best: { leaves, cols: garden.cols, ground: garden.ground, bushes } };
  });
}
