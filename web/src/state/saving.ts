// Saving each change. No timer is on the way to the storage, since browsers slow those down in a hidden tab.

import { effect, signal, untracked } from "@preact/signals";
import { claim, releaseAllBut } from "../storage/claims";
import * as database from "../storage/database";
import { remember } from "../storage/tab";
import { copyOf, type Doc } from "./doc";
import { Spot } from "./notices";
import { running } from "./solving";
import { doc, opened } from "./store";

/** The solver's progress comes too often to save each time. */
const SOLVING_PAUSE_MS = 1000;

/** Storage that takes longer counts as silent, until it answers. */
const PATIENCE_MS = 3000;

export const savingSpot = new Spot(() => [opened.value]);

/** It stays on show for as long as it holds. */
export const trouble = signal<"refuses" | "is silent" | undefined>();

/** The latest state of each garden that the storage lacks. It stays here for as long as saving fails. */
export const unsaved = new Map<string, Doc>();

/** The stored revision that each garden builds on. */
export const revisions = new Map<string, string>();

/** The work so far has only the solver's progress to lose. */
let hasOnlyProgress = true;
let saving: Promise<void> | undefined;
let [isBehind, lastSave, hasAskedToPersist] = [false, 0, false];

export function keepSaving() {
  let last = doc.peek();
  effect(() => {
    const [now, isRunning, before] = [doc.value, running.value, last];
    last = now;
    if (now !== opened.peek() && (now.history !== before.history || now.best !== before.best)) {
      unsaved.set(now.id, now);
      remember("garden", now.id);
      const [{ garden, bushes }, old] = [now.history.present, before.history.present];
      hasOnlyProgress &&= Boolean(isRunning) && garden === old.garden && bushes === old.bushes;
    }
    if (!(isRunning && hasOnlyProgress && performance.now() - lastSave < SOLVING_PAUSE_MS))
      void untracked(flush);
  });
  addEventListener("visibilitychange", () => void flush());
  addEventListener(
    "beforeunload",
    (event) => unsaved.size > 0 && (trouble.value || !hasOnlyProgress) && event.preventDefault(),
  );
}

/** Saves a garden that has no change to show for it, such as a new one. */
export function keep(garden: Doc) {
  unsaved.set(garden.id, garden);
  hasOnlyProgress = false;
  return flush();
}

/** Ends when each garden has had its try. */
export function flush(): Promise<void> {
  isBehind = true;
  return (saving ??= Promise.resolve().then(catchUp));
}

/** The answer of the storage. If that fails or is late, it is nothing, and the user is told. */
export async function patiently<Answer>(request: Promise<Answer>): Promise<Answer | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(void (trouble.value = "is silent")), PATIENCE_MS);
  });
  const answer = request.then(
    (answer) => (trouble.peek() === "is silent" && (trouble.value = undefined), answer),
    () => void (trouble.value = "refuses"),
  );
  return Promise.race([answer.finally(() => clearTimeout(timer)), silence]);
}

async function catchUp() {
  while (isBehind) {
    isBehind = false;
    for (const garden of [...unsaved.values()]) {
      const saved = save(garden);
      void patiently(saved);
      await saved.catch(() => undefined);
    }
  }
  releaseAllBut(doc.peek().id);
  hasOnlyProgress ||= unsaved.size === 0;
  saving = undefined;
}

async function save(garden: Doc) {
  const { id } = garden;
  const revision = (await claim(id)) && (await database.write(garden, revisions.get(id)));
  if (!revision) return saveAsCopy(id);
  revisions.set(id, revision);
  lastSave = performance.now();
  if (unsaved.get(id) === garden) unsaved.delete(id);
  if (unsaved.size === 0) trouble.value = undefined;
  if (!hasAskedToPersist && "storage" in navigator) navigator.storage.persist().catch(() => undefined);
  hasAskedToPersist = true;
}

/** For a garden that another tab is working on. Each tab then has its own. */
function saveAsCopy(id: string) {
  const original = unsaved.get(id);
  if (!original) return;
  const copy = copyOf(original);
  unsaved.delete(id);
  void keep(copy);
  if (doc.peek().id !== id) return;
  doc.value = copy;
  remember("garden", copy.id);
  savingSpot.tell(`“${original.name}” has been changed in another tab, so this tab goes on with a copy.`);
}
