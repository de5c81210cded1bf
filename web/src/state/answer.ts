// An answer in text, as the contest's checker judges it.

import { computed } from "@preact/signals";
import { quickEngine } from "../engine/engine";
import type { Answer } from "../engine/protocol";
import { bytesOf } from "./files";
import { about, Spot, workInView } from "./notices";
import { edit, garden, view, work } from "./store";
import { areEqual } from "./work";

export const answerSpot = new Spot();

/** While there is one, it is the only verdict on show. */
export const verdict = about<Answer>(workInView);

/** An answer with other rocks cannot go on the board, and the maze that is there must not pass for it. */
export const hidesOwnMaze = computed(() => verdict.value !== undefined && !verdict.value.bushes);

/** Gives the verdict, and puts the maze on the board if it is one for these rocks. Says whether it is a maze. */
export async function judgeAnswer(file: Blob, when: "always" | "if it is a maze"): Promise<boolean> {
  let isMaze = false;
  await answerSpot.attempt("Cannot judge the answer", async () => {
    const judged = garden.value;
    const answer = await quickEngine.call("check", judged, await bytesOf(file));
    const { bushes } = answer;
    isMaze = answer.isMaze;
    if (judged !== garden.value || view.value !== "play" || (!isMaze && when !== "always")) return;
    if (bushes && !areEqual(bushes, work.value.bushes)) edit({ ...work.value, bushes });
    verdict.value = answer;
  });
  return isMaze;
}
