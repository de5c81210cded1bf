// The format of a stored garden, version 2. Every later version of the page must read it.
//
// A garden has two records. One holds the garden and its best mazes. The other holds its undo steps and its replay, and
// may be dropped.

import * as v from "valibot";
import type { Doc } from "../state/doc";
import { type History, stepsOf, trimmed } from "../state/history";
import { arraysOf, GROUND, MAX_SIDE, type Work } from "../state/work";

/** For the steps of the history. Copying more would hold up the page. */
const MOST_BYTES = 16 << 20;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Side = v.pipe(Count, v.minValue(1), v.maxValue(MAX_SIDE));
const Cells = v.instance(Uint8Array);

const SolutionSchema = v.object({
  mazes: v.array(v.object({ seconds: v.number(), leaves: Count, bushes: Cells })),
  climb: v.array(v.object({ seconds: v.number(), leaves: Count })),
  bounds: v.array(v.object({ seconds: v.number(), bound: Count })),
  seconds: v.number(),
  proof: v.optional(v.picklist(["optimal", "impossible"])),
  noMaze: v.optional(v.object({ reason: v.string(), places: v.array(v.object({ row: Count, col: Count })) })),
  outOfReach: v.optional(v.string()),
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

const BestSchema = v.pipe(
  v.object({ leaves: Count, cols: Side, ground: Cells, bushes: Cells }),
  v.check(({ ground, bushes }) => ground.length === bushes.length),
);

/** Each save has a new revision, which shows a tab whether another has saved since. */
const Stamp = { version: v.literal(2), revision: v.string() };
const GardenRecord = v.object({
  ...Stamp,
  name: v.string(),
  changed: v.number(),
  work: WorkSchema,
  best: v.optional(BestSchema),
});
const StepsRecord = v.object({
  ...Stamp,
  history: v.object({ past: v.array(WorkSchema), present: WorkSchema, future: v.array(WorkSchema) }),
});

/** A document, and the revision of its records. */
export interface Stored {
  doc: Doc;
  revision: string;
}

export function toRecords({ doc: { name, changed, history, best }, revision }: Stored) {
  const { past, present, future } = history;
  const hasSteps = past.length + future.length > 0 || (present.solution?.mazes.length ?? 0) > 1;
  return {
    garden: { version: 2, revision, name, changed, work: withoutReplay(present), best },
    steps: hasSteps ? { version: 2, revision, history: fitted(history) } : undefined,
  };
}

/** The replays of other steps go before any step does, since a step may hold the only copy of a maze. */
function fitted(history: History): History {
  const { past, present, future } = history;
  if (stepsOf(trimmed(history, MOST_BYTES)).length === stepsOf(history).length) return history;
  const thin = (step: Work) => (step.solution === present.solution ? step : withoutReplay(step));
  return trimmed({ past: past.map(thin), present, future: future.map(thin) }, MOST_BYTES);
}

export function withoutReplay(work: Work): Work {
  return { ...work, solution: work.solution && { ...work.solution, mazes: work.solution.mazes.slice(-1) } };
}

/** Nothing if the garden's record is damaged, or newer than this page. Bad steps are only left out. */
export function fromRecords(id: string, garden: unknown, steps?: unknown): Stored | undefined {
  // Parsing would copy the objects, and the steps would no longer share their gardens.
  if (!v.is(GardenRecord, garden) || !isWork(garden.work)) return undefined;
  const { name, changed, revision, work, best } = garden;
  const fits =
    v.is(StepsRecord, steps) && steps.revision === revision && stepsOf(steps.history).every(hasItsSize);
  const history = fits ? steps.history : { past: [], present: work, future: [] };
  return { doc: { id, name, changed, history, best }, revision };
}

export function isWork(work: unknown): work is Work {
  return v.is(WorkSchema, work) && hasItsSize(work) && !work.garden.ground.some((it) => it > GROUND.kept);
}

function hasItsSize(work: Work) {
  return arraysOf(work).every((cells) => cells.length === work.garden.rows * work.garden.cols);
}
