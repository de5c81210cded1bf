// My gardens: listing, opening, renaming, copying and deleting them.

import { signal } from "@preact/signals";
import type { Garden } from "../engine/protocol";
import { claim } from "../storage/claims";
import * as database from "../storage/database";
import { remember } from "../storage/tab";
import { copyOf, type Doc, newDoc } from "./doc";
import { stepsOf } from "./history";
import { flush, keep, patiently, revisions, trouble, unsaved } from "./saving";
import { doc, opened, show } from "./store";
import { blankWork, isSameGarden, isSameWork, type Work } from "./work";

export interface Shelf {
  /** The latest first. Stored ones lack their undo steps. */
  readonly gardens: readonly Doc[];
  /** The stored records that are damaged, or newer than this page. */
  readonly unreadable: number;
}

export const shelf = signal<Shelf>({ gardens: [], unreadable: 0 });
export const showsGardens = signal(false);

/** Another tab may have changed the list. */
export async function refresh(): Promise<Shelf> {
  // A garden that is saved meanwhile could be missing from both.
  const waiting = [...unsaved];
  const stored = await patiently(database.list());
  const all = new Map([
    ...(stored?.gardens ?? []).map(({ doc }) => [doc.id, doc] as const),
    ...waiting,
    ...unsaved,
  ]);
  const gardens = [...all.values()].sort((a, b) => b.changed - a.changed);
  return (shelf.value = { gardens, unreadable: stored?.unreadable ?? 0 });
}

/** Says whether there is such a garden. With `isOwn`, this tab has been working on it. */
export async function openGarden(id: string, isOwn = false): Promise<boolean> {
  const before = opened.peek();
  const garden = await whole(id);
  if (!garden || opened.peek() !== before) return garden !== undefined;
  show(garden);
  remember("garden", id);
  if (isOwn) await claim(id);
  return true;
}

/** Opens the latest of the `gardens` that is this one under this name, with its work. Says whether there is one. */
export async function openBegun(name: string, garden: Garden, gardens: readonly Doc[]): Promise<boolean> {
  const begun = gardens.find((it) => it.name === name && isSameGarden(it.history.present.garden, garden));
  return begun !== undefined && openGarden(begun.id);
}

/** Opens a garden of its own, and keeps it. One that is listed already, with nothing more in it, serves. */
export async function addGarden(name: string, work: Work) {
  const { gardens } = shelf.peek();
  const twin = gardens.find((it) => it.name === name && isSameWork(it.history.present, work));
  const latest = twin && (await whole(twin.id));
  const garden =
    latest && stepsOf(latest.history).every((it) => isSameWork(it, work)) ? latest : newDoc(name, work);
  show(garden);
  remember("garden", garden.id);
  if (garden === latest) return;
  shelf.value = { ...shelf.peek(), gardens: [garden, ...gardens] };
  void keep(garden);
}

export function addBlankGarden() {
  return addGarden("Blank garden", blankWork());
}

export async function renameGarden(id: string, name: string) {
  const waiting = unsaved.get(id);
  if (waiting) unsaved.set(id, { ...waiting, name });
  if (doc.peek().id === id) doc.value = { ...doc.peek(), name };
  await patiently(flush().then(() => database.rename(id, name)));
  await refresh();
}

export async function copyGarden(id: string) {
  const garden = unsaved.get(id) ?? (await patiently(database.read(id)))?.doc;
  if (garden) void keep(copyOf(garden));
  await refresh();
}

/** If it was open, the board has an unsaved blank in its place. */
export async function deleteGarden(id: string) {
  if (doc.peek().id === id) {
    show(newDoc("Blank garden", blankWork()));
    remember("garden", undefined);
  }
  unsaved.delete(id);
  // A save that is under way would bring it back.
  const isDeleted = await patiently(flush().then(() => database.remove(id).then(() => true)));
  if (isDeleted && unsaved.size === 0) trouble.value = undefined;
  // The others may fit now.
  void flush();
  await refresh();
}

/** With its undo steps. Later saves build on it. */
async function whole(id: string): Promise<Doc | undefined> {
  if (unsaved.has(id)) return unsaved.get(id);
  const stored = await patiently(database.read(id));
  if (unsaved.has(id)) return unsaved.get(id);
  if (stored) revisions.set(id, stored.revision);
  return stored?.doc;
}
