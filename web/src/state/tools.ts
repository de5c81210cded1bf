// What a stroke on the board does.

import { computed, signal } from "@preact/signals";
import type { Place } from "../engine/protocol";
import { hidesOwnMaze, verdict } from "./answer";
import { amend, edit, history, opened, retract, view, work } from "./store";
import { cellsBetween, GROUND, withBushes, withGround, type Work } from "./work";

export const drawTool = signal<"rock" | "kept" | "free" | "move">("rock");
export const playTool = signal<"bush" | "move">("bush");

export const tool = computed(() =>
  view.value === "draw" ? drawTool.value : view.value === "play" ? playTool.value : "move",
);

/** None for the tool that moves. While the user's maze is hidden, a press only brings it back. */
export function beginStroke(place: Place): Stroke | undefined {
  if (tool.value === "move") return undefined;
  if (hidesOwnMaze.value) return (verdict.value = undefined);
  return new Stroke(place, tool.value);
}

/** One drag, which is one step of the history. If it starts on what the tool makes, it removes that. */
export class Stroke {
  private readonly apply: (work: Work, cells: number[]) => Work;
  private result: Work | undefined;
  private readonly doc = opened.value;
  private readonly future = history.value.future;

  constructor(
    private last: Place,
    tool: "rock" | "kept" | "free" | "bush",
  ) {
    const { garden, bushes } = work.value;
    const [first = -1] = cellsBetween(garden, last, last);
    if (tool === "bush") {
      this.apply = (work, cells) => withBushes(work, cells, bushes[first] === 1 ? 0 : 1);
    } else {
      const ground = garden.ground[first] === GROUND[tool] ? GROUND.free : GROUND[tool];
      this.apply = (work, cells) => withGround(work, cells, ground);
    }
    this.reach(last);
  }

  reach(place: Place) {
    if (this.doc !== opened.value) return;
    const next = this.apply(work.value, cellsBetween(work.value.garden, this.last, place));
    this.last = place;
    if (next === work.value) return;
    (this.isLastStep() ? amend : edit)(next);
    this.result = next;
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
