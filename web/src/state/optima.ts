// The number of optimal mazes after a proof, and the way to the others. Their worker lives while Solve shows the proof.

import { computed, effect, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { Spot } from "./notices";
import { withBest } from "./solution";
import { edit, garden, solution, view, work } from "./store";

/** The bounds of the proof on show. They tell it from a later one, and stay when its maze changes. */
const proof = computed(
  () => view.value === "solve" && solution.value?.proof === "optimal" && solution.value.bounds,
);

export const optimaSpot = new Spot(() => [garden.value, proof.value]);

/** It is undefined while they are being counted. */
export const optima = signal<bigint | "out of reach" | undefined>();

const engine = new Engine();

effect(() => {
  optima.value = undefined;
  const [current, best] = [garden.value, proof.value && solution.peek()?.mazes.at(-1)];
  if (!best) return;
  void optimaSpot.attempt("Cannot count the optimal mazes", async () => {
    const digits = await engine.call("count", current, best.bushes);
    optima.value = digits === undefined ? "out of reach" : BigInt(digits);
    if (digits === undefined) engine.close();
  });
  return () => engine.close();
});

/** Puts another optimal maze in the place of the solver's best, as a step that can be undone. */
export function showAnother() {
  void optimaSpot.attempt("Cannot show another maze", async () => {
    const [best, seed] = [solution.value?.mazes.at(-1), Math.floor(Math.random() * 2 ** 32)];
    const other = best && (await engine.call("another", best.bushes, seed));
    if (other && solution.value) edit({ ...work.value, solution: withBest(solution.value, other) });
  });
}
