// A short solve out of sight, which gives a player a count to beat and a worksheet its key.

import { computed, effect, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { Spot } from "./notices";
import { extended, NO_SOLUTION, type Solution } from "./solution";
import { sliceSeconds, running } from "./solving";
import { garden, solution, view } from "./store";

const SECONDS = 6;

/** In a larger garden no proof is in reach, so a bound would only take time and memory. */
const MOST_CELLS_WITH_BOUND = 64 * 64;

export const scoutSpot = new Spot(() => [garden.value]);

const engine = new Engine();
const scouted = signal(NO_SOLUTION);
let scouting: Promise<void> | undefined;

/** The better of what the scout and the solver have found. */
export const bestKnown = computed(() => {
  const merit = (found: Solution) => (found.proof ? Infinity : (found.mazes.at(-1)?.leaves ?? -1));
  return solution.value && merit(solution.value) >= merit(scouted.value) ? solution.value : scouted.value;
});

/** Ends when the scout is done with this garden. */
export function scout(): Promise<void> {
  const own = (scouting ??= search());
  // After a failure the next call tries again.
  own.catch(() => scouting === own && (scouting = undefined));
  return own;
}

async function search() {
  const current = garden.peek();
  const boundShare = current.ground.length > MOST_CELLS_WITH_BOUND ? 0 : undefined;
  await engine.call("begin", current, undefined, 0);
  for (let found = NO_SOLUTION; !found.proof && found.seconds < SECONDS;) {
    scouted.value = found = extended(
      found,
      await engine.call("advance", sliceSeconds(current), undefined, boundShare),
    );
  }
  engine.close();
}

garden.subscribe(() => {
  engine.close();
  scouting = undefined;
  scouted.value = NO_SOLUTION;
});

export function scoutWhilePlaying() {
  effect(() => {
    const isWanted = view.value === "play" && !running.value && !solution.value?.proof;
    // Reading the garden makes a new one start a new scout.
    void garden.value;
    if (isWanted) void scoutSpot.attempt("Cannot find a count to beat", scout);
  });
}
