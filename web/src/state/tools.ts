// What a stroke on the board does.

import { computed, signal } from "@preact/signals";
import type { Place } from "../engine/protocol";
import { hidesOwnMaze, verdict } from "./answer";
import { amend, edit, history, opened, retract, view, work } from "./store";
import { cellsBetween, GROUND, withBushes, withGround, type Work } from "./work";

export const drawTool = signal<"rock" | "kept" | "free" | "move">("rock");
export const playTool = signal<"dig" | "plant" | "move">("dig");

export const tool = computed(() =>
  view.value === "draw" ? drawTool.value : view.value === "play" ? playTool.value : "move",
);

/** None for the tool that moves. While the user's maze is hidden, a press only brings it back. */
export function beginStroke(place: Place): Stroke | undefined {
  if (tool.value === "move") return undefined;
  if (hidesOwnMaze.value) return (verdict.value = undefined);
  return new Stroke(place, tool.value);
}

/**
 * One drag, which is one step of the history. In Draw, one that starts on what the tool makes removes that. In Play only a tap
 * does, so that a drag from a path digs a branch.
 */
export class Stroke {
  private apply: (work: Work, cells: number[]) => Work;
  /** What a tap does, until the stroke leaves its first cell. */
  private ifTapped: Stroke["apply"] | undefined;
  private result: Work | undefined;
  private readonly doc = opened.value;
  private readonly future = history.value.future;

  constructor(
    private last: Place,
    tool: "rock" | "kept" | "free" | "dig" | "plant",
  ) {
    const { garden, bushes } = work.value;
    const [first = -1] = cellsBetween(garden, last, last);
    if (tool === "dig" || tool === "plant") {
      const [bush, opposite] = tool === "dig" ? ([0, 1] as const) : ([1, 0] as const);
      this.apply = (work, cells) => withBushes(work, cells, bush);
      if (bushes[first] === bush) this.ifTapped = (work, cells) => withBushes(work, cells, opposite);
    } else {
      const ground = garden.ground[first] === GROUND[tool] ? GROUND.free : GROUND[tool];
      this.apply = (work, cells) => withGround(work, cells, ground);
    }
    this.reach(last);
  }

  reach(place: Place) {
    if (this.doc !== opened.value) return;
    const next = this.apply(work.value, cellsBetween(work.value.garden, this.last, place));
    if (place.row !== this.last.row || place.col !== this.last.col) this.ifTapped = undefined;
    this.last = place;
    if (next === work.value) return;
    (this.isLastStep() ? amend : edit)(next);
    this.result = next;
  }

  /** When the finger or the key goes up. The keyboard can then go on with the stroke. */
  release() {
    if (!this.ifTapped) return;
    [this.apply, this.ifTapped] = [this.ifTapped, undefined];
    this.reach(this.last);
  }

  /** It is not if the user has pressed Undo during the drag. */
  private isLastStep() {
    return this.result?.garden === work.value.garden && this.result.bushes === work.value.bushes;
  }

  /** For a touch that turns out to be a pinch. */
  cancel() {
    if (this.isLastStep()) retract(this.future);
  }
}
