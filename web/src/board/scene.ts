// What each cell of the board is drawn as.

import { computed } from "@preact/signals";
import type { Garden, Place } from "../engine/protocol";
import { hint } from "../state/hint";
import { bushes, inspection, losses, showsEdges, source } from "../state/shown";
import { garden, solution, view } from "../state/store";
import { GROUND, placeOf } from "../state/work";

/** By their codes, which engine/src/inspection.rs has too. */
export const PAINTS = ["path", "rock", "bush", "leaf", "kept", "cutOff"] as const;
export type PaintName = (typeof PAINTS)[number];

const codeOf = (paint: PaintName) => PAINTS.indexOf(paint);
const [PATH, ROCK, BUSH, KEPT] = [codeOf("path"), codeOf("rock"), codeOf("bush"), codeOf("kept")];

/** style.css has the colours, so that they follow the theme. */
export type Theme = (name: string) => string;

export interface Scene {
  garden: Garden;
  paints: Uint8Array;
  shades: Uint8Array | undefined;
  hasEdges: boolean;
  /** If there is no maze, the kept cells that the reason names. */
  marks: readonly Place[];
  /** The cells of the one cycle that is shown, in order. */
  loop: readonly Place[];
  hint: typeof hint.value;
}

/** A bush shows at once, and its effect on leaves and flaws when the library has answered. */
const paints = computed(() => {
  const [{ ground }, planted] = [garden.value, bushes.value];
  const judged = inspection.value;
  if (judged && (judged.bushes === planted || source.value === "solver")) return judged.paints;
  return ground.map((code, cell) => {
    if (judged && judged.bushes[cell] === planted?.[cell]) return judged.paints[cell] ?? PATH;
    return code === GROUND.rock ? ROCK : planted?.[cell] ? BUSH : code === GROUND.kept ? KEPT : PATH;
  });
});

export const scene = computed((): Scene => ({
  garden: garden.value,
  paints: paints.value,
  shades: losses.value?.shades,
  hasEdges: showsEdges.value && source.value !== "garden" && view.value !== "play",
  marks: solution.value?.noMaze?.places ?? [],
  loop: inspection.value?.cycle.map((cell) => placeOf(garden.value, cell)) ?? [],
  hint: hint.value,
}));

export function paintAt(
  { garden: { rows, cols }, paints }: Scene,
  row: number,
  col: number,
): PaintName | undefined {
  return row >= 0 && row < rows && col >= 0 && col < cols
    ? PAINTS[paints[row * cols + col] ?? PATH]
    : undefined;
}
