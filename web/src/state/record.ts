// The format of stored work. Every later version of the page must read each version of it.

import * as v from "valibot";
import { type History, trimmed } from "./history";
import { arraysOf, GROUND, MAX_SIDE, type Work } from "./work";

/** For the steps of the history. Copying more would hold up the page. */
const MOST_BYTES = 16 << 20;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Side = v.pipe(Count, v.minValue(1), v.maxValue(MAX_SIDE));
const Cells = v.instance(Uint8Array);

const SolutionSchema = v.object({
  mazes: v.array(v.object({ seconds: v.number(), leaves: Count, bushes: Cells })),
  bounds: v.array(v.object({ seconds: v.number(), bound: Count })),
  seconds: v.number(),
  proof: v.optional(v.picklist(["optimal", "impossible"])),
  noMaze: v.optional(v.object({ reason: v.string(), places: v.array(v.object({ row: Count, col: Count })) })),
});

const WorkSchema = v.object({
  garden: v.object({
    rows: Side,
    cols: Side,
    k: v.undefinedable(v.pipe(Count, v.minValue(1))),
    ground: Cells,
  }),
  bushes: Cells,
  solution: v.optional(SolutionSchema),
});

const Version1 = v.object({
  version: v.literal(1),
  history: v.object({ past: v.array(WorkSchema), present: WorkSchema, future: v.array(WorkSchema) }),
});

export function toRecord(history: History) {
  return { version: 1, history: trimmed(history, MOST_BYTES) };
}

export function fromRecord(record: unknown): History {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(1)) }), record)) {
    throw new Error("it was stored by a newer version of this page");
  }
  // Parsing would copy the objects, and the steps would no longer share their gardens.
  if (!v.is(Version1, record)) throw new Error("it is damaged");
  const { past, present, future } = record.history;
  const hasKnownGround = present.garden.ground.every((ground) => ground <= GROUND.kept);
  if (!hasKnownGround || ![...past, present, ...future].every(isWhole)) throw new Error("it is damaged");
  return record.history;
}

function isWhole(work: Work) {
  return arraysOf(work).every((cells) => cells.length === work.garden.rows * work.garden.cols);
}
