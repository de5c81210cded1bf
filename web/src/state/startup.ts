// What the page opens with, and saving from then on.

import { batch, effect } from "@preact/signals";
import { openFirstExample } from "./examples";
import { isLink } from "./link";
import { attempt, isUnsaved, notice } from "./notices";
import { openLink } from "./opening";
import { scoutWhilePlaying } from "./scout";
import { turn } from "./solving";
import { load, save } from "./storage";
import { history, view } from "./store";

/** While the solver runs, the work changes too often to save each time. */
const SOLVING_PAUSE_MS = 1000;

export async function begin() {
  let hasWork = false;
  await attempt("Cannot open your stored work", async () => {
    const stored = await load();
    if (!stored) return;
    hasWork = true;
    batch(() => ([history.value, view.value] = [stored.history, stored.view]));
  });
  if (!hasWork) {
    const failure = notice.value;
    await openFirstExample();
    history.value = { ...history.value, past: [] };
    notice.value ??= failure;
  }
  await followLink(hasWork);
  addEventListener("hashchange", () => void followLink(true));
  keepSaving();
  scoutWhilePlaying();
}

async function followLink(hasWork: boolean) {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return;
  await openLink(hash, hasWork);
  // Or else a reload would open it again, over what was done since.
  window.history.replaceState(null, "", pathname + search);
}

function keepSaving() {
  let [isSaving, isBehind] = [false, false];
  const catchUp = async () => {
    for (isSaving = true; isBehind;) {
      isBehind = false;
      try {
        await save({ view: view.peek(), history: history.peek() });
        isUnsaved.value = false;
      } catch {
        isUnsaved.value = true;
      }
      for (let waited = 0; turn.peek() && waited < SOLVING_PAUSE_MS; waited += 20) {
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }
    isSaving = false;
  };
  effect(() => {
    void [history.value, view.value];
    isBehind = true;
    if (!isSaving) void catchUp();
  });
}
