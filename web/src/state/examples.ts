// Gardens to start from. One joins My gardens when it is changed.

import { quickEngine } from "../engine/engine";
import type { Garden, Recipe } from "../engine/protocol";
import { remember } from "../storage/tab";
import { newDoc } from "./doc";
import { gardenOf, openingSpot } from "./opening";
import { show } from "./store";
import { newWork } from "./work";

const SMALL = `7 9
.........
.#....#..
....#....
.........
..#....#.
.....#...
#........`;

const HEDGE_MAZE = `13 21
##########o##########
#.........o.........#
#.........o.........#
#..###.........###..#
#..#.............#..#
#.......#...#.......#
#.........#.........#
#.......#...#.......#
#..#.............#..#
#..###.........###..#
#...................#
#...................o
#####################`;

const text = (file: string) => () => gardenOf(file);
const made = (recipe: Partial<Recipe>) => () =>
  quickEngine.call("generate", {
    kind: "scattered",
    rows: 32,
    cols: 32,
    rocks: 0.15,
    pitch: 8,
    seed: 1,
    unique: false,
    ...recipe,
  });

export const EXAMPLES = new Map<string, () => Promise<Garden>>([
  ["Small", text(SMALL)],
  ["The task's", text("4 5 5\n....#\n.#..#\n...#.\n....#")],
  ["Hedge maze", text(HEDGE_MAZE)],
  ["Rocky", made({})],
  ["Rooms", made({ kind: "rooms", rows: 47, cols: 63 })],
  ["1024 × 1024", made({ rows: 1024, cols: 1024 })],
]);

export function openExample(name: string) {
  return openingSpot.attempt("Cannot open the example", async () => {
    const garden = await EXAMPLES.get(name)?.();
    if (!garden) return;
    show(newDoc(name, newWork(garden)));
    remember("garden", undefined);
    remember("example", name);
  });
}
