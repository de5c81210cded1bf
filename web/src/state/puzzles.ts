// The gardens of Play: a few lessons, and then endless puzzles. A name such as "Medium 3" tells the garden, so the player's
// progress is just what My gardens holds.

import { computed } from "@preact/signals";
import { quickEngine } from "../engine/engine";
import type { Garden } from "../engine/protocol";
import { bestOf, type Doc } from "./doc";
import { gardenOf } from "./opening";
import { doc } from "./store";

/** Each one's `k` is its optimum, as a test proves. */
const LESSONS = [
  {
    file: "3 5 6\n.....\n.....\n.....",
    tip: "Tap or drag to dig paths. Each dead end is a leaf. Can you make six?",
  },
  {
    file: "4 4 5\n.#..\n....\n....\n..#.",
    tip: "Cells that touch only at a corner are not neighbours. So two leaves can sit corner to corner.",
  },
  {
    file: "5 5 8\n.....\n.....\n..#..\n.....\n.....",
    tip: "Paths may not form a loop, not even round a rock. Tap a path to plant it over again.",
  },
  {
    file: "5 5 8\no...#\n.....\n.#...\n.....\n#...o",
    tip: "Blue cells must be part of your maze. Join them, and branch off along the way.",
  },
];

export const LEVELS = {
  Lesson: undefined,
  Easy: { side: 5, isUnique: false },
  Medium: { side: 7, isUnique: false },
  Hard: { side: 9, isUnique: false },
  Expert: { side: 10, isUnique: true },
};

export type Level = keyof typeof LEVELS;

/** They are numbered from 1. */
export interface Puzzle {
  level: Level;
  number: number;
}

export const FIRST_PUZZLE: Puzzle = { level: "Lesson", number: 1 };

export const nameOf = ({ level, number }: Puzzle) => `${level} ${number}`;

export function puzzleNamed(name: string): Puzzle | undefined {
  const [, word, digits] = /^(\w+) ([1-9]\d{0,5})$/.exec(name) ?? [];
  const [level, number] = [(Object.keys(LEVELS) as Level[]).find((it) => it === word), Number(digits)];
  return level && (LEVELS[level] ?? LESSONS[number - 1]) && { level, number };
}

/** The open garden's, unless it has been renamed or redrawn. */
export const puzzle = computed(() =>
  doc.value.history.present.garden.k ? puzzleNamed(doc.value.name) : undefined,
);

export const tip = computed(() => {
  const { level, number } = puzzle.value ?? {};
  if (level === "Expert") return "This garden has exactly one best maze.";
  return level === "Lesson" && number ? LESSONS[number - 1]?.tip : undefined;
});

export function gardenFor({ level, number }: Puzzle): Promise<Garden> {
  const recipe = LEVELS[level];
  return recipe
    ? quickEngine.call("puzzle", recipe.side, recipe.isUnique, number)
    : gardenOf(LESSONS[number - 1]?.file ?? "");
}

/** The first from this one on that the player has not solved. No lesson is skipped, and after the last comes an easy one. */
export function firstToPlay(from: Puzzle, gardens: readonly Doc[]): Puzzle {
  const isSolved = (it: Doc) =>
    it.name === nameOf(from) && bestOf(it)?.leaves === (it.history.present.garden.k ?? NaN);
  if (!puzzleNamed(nameOf(from))) return firstToPlay({ level: "Easy", number: 1 }, gardens);
  return from.level !== "Lesson" && gardens.some(isSolved)
    ? firstToPlay({ ...from, number: from.number + 1 }, gardens)
    : from;
}
