// Keeping the work in the browser. Each tab that edits has a record of its own, and a new tab starts from the latest.

import { delMany, get, set, update } from "idb-keyval";
import type { History } from "./history";
import { fromRecord, toRecord } from "./record";

/** Under this key IndexedDB lists the records' keys, the latest first, and session storage has the tab's own. */
const KEY = "nowruz";
const MOST_RECORDS = 12;

/** Each visit writes a new record, so a damaged one, or that of a tab that was duplicated, is never overwritten. */
const ownKey = `${KEY}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** The record that this visit went on from. */
let source: string | undefined;

export async function load(): Promise<History | undefined> {
  const keys = (await get<string[]>(KEY)) ?? [];
  const key = keys.find((key) => key === sessionStorage.getItem(KEY)) ?? keys[0];
  if (key === undefined) return undefined;
  const history = fromRecord(await get(key));
  sessionStorage.setItem(KEY, (source = key));
  return history;
}

export async function save(history: History) {
  await set(ownKey, toRecord(history));
  let dropped: string[] = [];
  await update<string[]>(KEY, (keys = []) => {
    // The source is the first to go, but not at once: another tab may still need it.
    const others = keys
      .filter((key) => key !== ownKey)
      .sort((a, b) => Number(a === source) - Number(b === source));
    dropped = others.slice(MOST_RECORDS - 1);
    return [ownKey, ...others.slice(0, MOST_RECORDS - 1)];
  });
  sessionStorage.setItem(KEY, ownKey);
  await delMany(dropped);
}
