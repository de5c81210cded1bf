import { describe, expect, test } from "vitest";
import type { Progress } from "../engine/protocol";
import { type History, pushed, redone, trimmed, undone } from "./history";
import { fileIn, hashOf } from "./link";
import { extended, NO_SOLUTION } from "./solution";
import { cellsBetween, GROUND, hasOwnMaze, newWork, resized, withBushes, withGround } from "./work";

const work = newWork({ rows: 2, cols: 3, k: 4, ground: Uint8Array.of(0, 1, 2, 0, 0, 0) });
const start: History = { past: [], present: work, future: [] };

describe("an edit", () => {
  test("of the garden ends its solution and k, and one that changes nothing is none", () => {
    const solved = { ...work, solution: NO_SOLUTION };
    const { solution, garden } = withGround(solved, [0], GROUND.rock);
    expect([solution, garden.k, garden.ground[0]]).toEqual([undefined, undefined, GROUND.rock]);
    expect(withGround(solved, [1], GROUND.rock)).toBe(solved);
  });

  test("plants on free cells alone, and a cell that becomes free has a bush", () => {
    const dug = withBushes(work, [0, 3], 0);
    expect([...withBushes(dug, [0, 1, 2], 1).bushes]).toEqual([1, 0, 0, 0, 1, 1]);
    expect([...withGround(dug, [0, 1], GROUND.free).bushes]).toEqual([0, 1, 0, 0, 1, 1]);
    expect([work, dug, resized(work, 3, 4)].map(hasOwnMaze)).toEqual([false, true, false]);
  });

  test("of the size keeps the top left corner", () => {
    expect([...resized(work, 3, 2).garden.ground]).toEqual([0, 1, 0, 0, 0, 0]);
  });

  test("by a quick stroke leaves no gap, and stays in the garden", () => {
    expect(cellsBetween(work.garden, { row: 0, col: 0 }, { row: 1, col: 4 })).toEqual([0, 1, 2, 5]);
  });
});

describe("the history", () => {
  const planted = withBushes(work, [0], 0);

  test("goes back and forth, and a new step ends the future", () => {
    const back = undone(pushed(start, planted));
    expect([back.present, redone(back).present, pushed(back, planted).future]).toEqual([work, planted, []]);
  });

  test("counts shared arrays once, and drops the farthest steps", () => {
    const long = [0, 3, 4, 5].reduce(
      (history, cell) => pushed(history, withBushes(history.present, [cell], 0)),
      start,
    );
    expect(trimmed(long, 12).past).toEqual(long.past.slice(0, 2));
  });
});

test("a long run keeps few mazes, spread from the first to the best", () => {
  const progress = (leaves: number): Progress => {
    const gains = [{ seconds: 0.5, leaves, bushes: work.bushes }];
    return {
      gains,
      seconds: 1,
      passes: 0,
      bounds: [{ seconds: 0, bound: 2000 }],
      end: undefined,
      noMaze: undefined,
      outOfReach: undefined,
    };
  };
  const found = Array.from({ length: 1000 }, (_, leaves) => progress(leaves)).reduce(extended, NO_SOLUTION);
  expect(found.mazes.length).toBeLessThanOrEqual(200);
  expect([found.mazes[0]?.leaves, found.mazes.at(-1)]).toEqual([
    0,
    { ...progress(999).gains[0], seconds: 999.5 },
  ]);
  const strides = found.mazes.slice(1).map(({ leaves }, index) => leaves - (found.mazes[index]?.leaves ?? 0));
  expect([Math.max(...strides) < 20, found.climb.length]).toEqual([true, 500]);
  expect([found.bounds.length, extended(found, progress(5)).mazes]).toEqual([1, found.mazes]);
});

describe("a link", () => {
  const file = new TextEncoder().encode("2 3\n.#o\n...\n");

  test("of version 1 opens", async () => {
    expect(await fileIn("#garden1=H4sIAAAAAAAAAzNSMObSU87n0tPT4wIAGPfmKwwAAAA")).toEqual(file);
    expect(await fileIn(await hashOf(file))).toEqual(file);
  });

  test("that is cut, changed or newer is refused", async () => {
    const hash = await hashOf(file);
    await expect(fileIn(hash.slice(0, -3))).rejects.toThrow("damaged");
    await expect(fileIn(`${hash.slice(0, 28)}_${hash.slice(29)}`)).rejects.toThrow("damaged");
    await expect(fileIn(hash.replace("1=", "2="))).rejects.toThrow("newer version");
  });
});
