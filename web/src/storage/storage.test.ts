import { describe, expect, test } from "vitest";
import { newWork, withBushes, withGround, type Work } from "../state/work";
import { fromRecords, toRecords } from "./record";
import { migrated } from "./version1";

const garden = { rows: 1, cols: 2, k: 2, ground: Uint8Array.of(0, 2) };
const solution = {
  mazes: [
    { seconds: 0, leaves: 0, bushes: Uint8Array.of(1, 0) },
    { seconds: 0.1, leaves: 2, bushes: Uint8Array.of(0, 0) },
  ],
  bounds: [{ seconds: 0.1, bound: 2 }],
  seconds: 0.1,
  proof: "optimal",
};
const climb = [
  { seconds: 0, leaves: 0 },
  { seconds: 0.1, leaves: 2 },
];

describe("a record of version 2", () => {
  const present = { garden, bushes: Uint8Array.of(1, 0), solution: { ...solution, climb } };
  const work = { ...present, solution: { ...present.solution, mazes: solution.mazes.slice(1) } };
  const best = { leaves: 2, cols: 2, ground: garden.ground, bushes: Uint8Array.of(0, 0) };
  const records = {
    garden: { version: 2, revision: "7", name: "Yard", changed: 5, work, best },
    steps: { version: 2, revision: "7", history: { past: [newWork(garden)], present, future: [] } },
  };

  test("opens whole", () => {
    const stored = fromRecords("id", records.garden, records.steps);
    expect(stored && toRecords(stored)).toEqual(records);
  });

  test("opens without steps that are missing, damaged or stale", () => {
    for (const steps of [undefined, "text", { ...records.steps, revision: "6" }]) {
      expect(fromRecords("id", records.garden, steps)?.doc.history).toEqual({
        past: [],
        present: work,
        future: [],
      });
    }
  });

  test("drops an earlier step's replay before the step", () => {
    const cells = () => new Uint8Array(1 << 20);
    const big = () => newWork({ rows: 1024, cols: 1024, k: undefined, ground: cells() });
    const mazes = Array.from({ length: 12 }, (_, leaves) => ({ seconds: 0, leaves, bushes: cells() }));
    const solved = { ...big(), solution: { mazes, climb, bounds: [], seconds: 0 } };
    const history = { past: [big(), big(), solved], present: big(), future: [] };
    const { steps } = toRecords({ doc: { id: "", name: "", changed: 0, history }, revision: "" });
    expect(steps?.history.past[2]?.solution?.mazes.map((it) => it.leaves)).toEqual([11]);
  });

  test("that is damaged or newer is not read", () => {
    const bad = [
      "text",
      { ...records.garden, version: 3 },
      { ...records.garden, work: { ...work, bushes: Uint8Array.of(1) } },
    ];
    expect(bad.map((record) => fromRecords("id", record))).toEqual([undefined, undefined, undefined]);
  });
});

describe("a record of version 1", () => {
  const record = (past: unknown[], present: unknown, future: unknown[] = []) => ({
    version: 1,
    history: { past, present, future },
  });
  // Its mazes began with no bush, and such a one now has all.
  const bare = (garden: Work["garden"]): Work => ({ garden, bushes: new Uint8Array(garden.ground.length) });
  const today = ({ garden }: Work) => newWork(garden);
  const blank = () => bare({ rows: 1, cols: 3, k: undefined, ground: new Uint8Array(3) });
  const presents = (...records: unknown[]) =>
    migrated(
      records.map((it, number) => [`nowruz-${number}`, it]),
      0,
    ).docs.map((doc) => doc.history.present);

  test("opens whole, with a document for each garden", () => {
    const earlier = {
      garden: { rows: 1, cols: 1, k: undefined, ground: Uint8Array.of(0) },
      bushes: Uint8Array.of(1),
    };
    const present = { garden, bushes: Uint8Array.of(1, 0), solution };
    expect(presents(record([earlier], present))).toEqual([
      { ...present, solution: { ...solution, climb } },
      earlier,
    ]);
  });

  test("keeps strokes as undo steps, and tells them from an opened garden of the same size", () => {
    const start = blank();
    const drawn = withGround(start, [0], 1);
    const planted = withBushes(drawn, [1], 1);
    const opened = bare({ ...drawn.garden, ground: Uint8Array.of(1, 0, 1) });
    const { docs } = migrated([["nowruz-1", record([start], drawn, [planted, opened])]], 0);
    expect(docs.map(({ id, history }) => [id, history])).toEqual([
      ["nowruz-1", { past: [today(start)], present: today(drawn), future: [planted] }],
      ["nowruz-1.1", { past: [], present: today(opened), future: [] }],
    ]);
  });

  test("lists a maze whose garden was opened again, and keeps each visit's own Redo", () => {
    const start = blank();
    const [planted, again] = [withBushes(start, [1], 1), blank()];
    expect(presents(record([planted, start], again))).toEqual([today(again), planted]);
    const strokes = [0, 1].map((cell) => withGround(start, [cell], 1));
    expect(presents(...strokes.map((it) => record([], start, [it])))).toEqual([start, start].map(today));
  });

  test("lists once what several visits had, and loses nothing to a damaged neighbour", () => {
    const [one, other] = [blank(), bare(garden)];
    expect(presents(record([one], other), "text", record([{ garden }], one))).toEqual(
      [other, one].map(today),
    );
    expect(
      migrated(
        [
          ["a", "text"],
          ["b", record([{ garden }], one)],
        ],
        0,
      ).damaged,
    ).toEqual(["a", "b"]);
  });
});
