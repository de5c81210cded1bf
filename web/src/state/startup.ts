// What the page opens with: the tab's own garden, or else the one that was changed last, or else the first lesson.

import { migrate } from "../storage/database";
import { recall, remember } from "../storage/tab";
import { EXAMPLES, openExample } from "./examples";
import { openGarden, refresh } from "./gardens";
import { isLink } from "./link";
import { openLink } from "./opening";
import { keepTheBest, openPuzzle } from "./playing";
import { FIRST_PUZZLE, puzzleNamed } from "./puzzles";
import { keepSaving, patiently, unsaved } from "./saving";
import { scoutWhilePlaying } from "./scout";
import { doc, view, VIEWS } from "./store";

export async function begin() {
  const [own, name = ""] = [recall("garden"), recall("example")];
  const [isExample, puzzle] = [EXAMPLES.has(name), puzzleNamed(name)];
  view.value = VIEWS.find((it) => it === recall("view")) ?? view.value;
  view.subscribe((it) => remember("view", it));
  keepSaving();
  keepTheBest();

  let untouched = doc.peek();
  const restore = async () => {
    const [leftOver, listed] = [await migrate(), (await refresh()).gardens];
    leftOver.filter(({ id }) => !listed.some((it) => it.id === id)).forEach((it) => unsaved.set(it.id, it));
    // Slow storage must not take away what the user has turned to meanwhile.
    if (doc.peek() !== untouched || (own && (await openGarden(own, true)))) return true;
    const latest = isExample || puzzle ? undefined : (listed[0] ?? leftOver[0]);
    return latest !== undefined && openGarden(latest.id);
  };
  if (!(await patiently(restore()))) {
    await (isExample ? openExample(name) : openPuzzle(puzzle ?? FIRST_PUZZLE));
    untouched = doc.peek();
    remember("garden", own);
  }
  await followLink();
  addEventListener("hashchange", () => void followLink());
  scoutWhilePlaying();
}

async function followLink() {
  const { hash, pathname, search } = location;
  // Or else a reload would open it again, in place of what was done since.
  if (isLink(hash) && (await openLink(hash))) history.replaceState(null, "", pathname + search);
}
