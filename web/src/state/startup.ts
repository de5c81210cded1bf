// What the page opens with, and saving from then on.

import { effect } from "@preact/signals";
import { openFirstExample } from "./examples";
import { isLink } from "./link";
import { attempt, isUnsaved, notice } from "./notices";
import { openLink } from "./opening";
import { scoutWhilePlaying } from "./scout";
import { running } from "./solving";
import { load, save } from "./storage";
import { history, view, VIEWS } from "./store";

/** While the solver runs, the work changes too often to save each time. */
const SOLVING_PAUSE_MS = 1000;

const VIEW_KEY = "nowruz-view";

export async function begin() {
  let hasWork = false;
  await attempt("Cannot open your stored work", async () => {
    const stored = await load();
    if (!stored) return;
    hasWork = true;
    history.value = stored;
  });
  if (!hasWork) {
    const failure = notice.value;
    await openFirstExample();
    history.value = { ...history.value, past: [] };
    notice.value ??= failure;
  }
  keepSaving();
  await attempt("Cannot remember the view", keepView);
  await followLink(hasWork);
  addEventListener("hashchange", () => void followLink(true));
  scoutWhilePlaying();
}

async function followLink(hasWork: boolean) {
  const { hash, pathname, search } = location;
  if (!isLink(hash)) return;
  await openLink(hash, hasWork);
  // Or else a reload would open it again, over what was done since.
  window.history.replaceState(null, "", pathname + search);
}

function keepView() {
  view.value = VIEWS.find((it) => it === sessionStorage.getItem(VIEW_KEY)) ?? view.value;
  view.subscribe(
    (it) => void attempt("Cannot remember the view", () => sessionStorage.setItem(VIEW_KEY, it)),
  );
}

function keepSaving() {
  const loaded = history.value;
  let [hasEdited, isSaving, isBehind] = [false, false, false];
  const catchUp = async () => {
    for (isSaving = true; isBehind;) {
      isBehind = false;
      try {
        await save(history.peek());
        isUnsaved.value = false;
      } catch {
        isUnsaved.value = true;
      }
      for (let waited = 0; running.peek() && waited < SOLVING_PAUSE_MS; waited += 20) {
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }
    isSaving = false;
  };
  effect(() => {
    // A visit without an edit must not pass for the latest work.
    if (history.value === loaded && !hasEdited) return;
    hasEdited = true;
    isBehind = true;
    if (!isSaving) void catchUp();
  });
}
