// Gardens to start from.

import type { Recipe } from "../engine/protocol";
import { attempt } from "./notices";
import { generate, openFile } from "./opening";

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

const text = (garden: string) => () =>
  attempt("Cannot open the example", () => openFile(new TextEncoder().encode(garden)));
const made = (recipe: Partial<Recipe>) => () =>
  generate({ kind: "scattered", rows: 32, cols: 32, rocks: 0.15, pitch: 8, seed: 1, ...recipe });

export const openFirstExample = text(SMALL);

export const EXAMPLES: Record<string, () => Promise<void>> = {
  Small: openFirstExample,
  "The task's": text("4 5 5\n....#\n.#..#\n...#.\n....#"),
  "Hedge maze": text(HEDGE_MAZE),
  Rocky: made({}),
  Rooms: made({ kind: "rooms", rows: 47, cols: 63 }),
  "1024 × 1024": made({ rows: 1024, cols: 1024 }),
};
