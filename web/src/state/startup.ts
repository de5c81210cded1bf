// What the page opens with: the tab's own garden, or else the one that was changed last, or else an example.

import { migrate } from "../storage/database";
import { recall, remember } from "../storage/tab";
import { EXAMPLES, FIRST_EXAMPLE, openExample } from "./examples";
import { openGarden, refresh } from "./gardens";
import { isLink } from "./link";
import { openLink } from "./opening";
import { keepSaving, patiently, unsaved } from "./saving";
import { scoutWhilePlaying } from "./scout";
import { doc, view, VIEWS } from "./store";

export async function begin() {
  const [own, example] = [recall("garden"), EXAMPLES.get(recall("example") ?? "") && recall("example")];
  view.value = VIEWS.find((it) => it === recall("view")) ?? view.value;
  view.subscribe((it) => remember("view", it));
  keepSaving();

  let untouched = doc.peek();
  const restore = async () => {
    const [leftOver, listed] = [await migrate(), (await refresh()).gardens];
    leftOver.filter(({ id }) => !listed.some((it) => it.id === id)).forEach((it) => unsaved.set(it.id, it));
    // Slow storage must not take away what the user has turned to meanwhile.
    if (doc.peek() !== untouched || (own && (await openGarden(own, true)))) return true;
    const latest = example ? undefined : (listed[0] ?? leftOver[0]);
    return latest !== undefined && openGarden(latest.id);
  };
  if (!(await patiently(restore()))) {
    await openExample(example ?? FIRST_EXAMPLE);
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
