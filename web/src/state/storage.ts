// Keeping the work in the browser. Each tab has a record of its own, and a new tab starts from the latest.

import { delMany, get, set, update } from "idb-keyval";
import { fromRecord, type Stored, toRecord } from "./record";

/** Under this key IndexedDB lists the records' keys, the latest first, and session storage has the tab's own. */
const KEY = "nowruz";
const MOST_RECORDS = 12;

/** Each visit writes a new record, so a damaged one, or that of a tab that was duplicated, is never overwritten. */
const ownKey = `${KEY}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** The record that this tab read before a reload, which its new record replaces. */
let replaced: string | null = null;

export async function load(): Promise<Stored | undefined> {
  const previous = sessionStorage.getItem(KEY);
  const keys = (await get<string[]>(KEY)) ?? [];
  const key = keys.find((key) => key === previous) ?? keys[0];
  if (key === undefined) return undefined;
  const stored = fromRecord(await get(key));
  replaced = previous;
  return stored;
}

export async function save(stored: Stored) {
  await set(ownKey, toRecord(stored));
  let dropped: string[] = [];
  await update<string[]>(KEY, (keys = []) => {
    // The replaced record is the first to go, but not at once: a duplicate of this tab may still need it.
    const others = keys
      .filter((key) => key !== ownKey)
      .sort((a, b) => Number(a === replaced) - Number(b === replaced));
    dropped = others.slice(MOST_RECORDS - 1);
    return [ownKey, ...others.slice(0, MOST_RECORDS - 1)];
  });
  sessionStorage.setItem(KEY, ownKey);
  await delMany(dropped);
}
