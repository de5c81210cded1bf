// The gardens in IndexedDB.

import { createStore, del, delMany, get, keys, promisifyRequest } from "idb-keyval";
import { type Doc, newToken } from "../state/doc";
import { holds, stepsOf } from "../state/history";
import { arraysOf, type Work } from "../state/work";
import { fromRecords, type Stored, toRecords, withoutReplay } from "./record";
import { migrated } from "./version1";

/** Each of these, with a garden's id behind it, is a key. */
const [GARDEN, STEPS, DAMAGED] = ["nowruz:garden:", "nowruz:steps:", "nowruz:damaged:"];

/** Version 1 listed its records under the first key, and their keys start with the second. */
const [OLD_LIST, OLD_RECORD] = ["nowruz", "nowruz-"];

const database = createStore("keyval-store", "keyval");

/** Without its undo steps, unless it is read alone. */
export async function list(): Promise<{ gardens: Stored[]; unreadable: number }> {
  const all = await Promise.all(
    (await idsBehind(GARDEN)).map(async (id) => fromRecords(id, await value(GARDEN + id))),
  );
  const gardens = all.filter((it) => it !== undefined);
  return { gardens, unreadable: all.length - gardens.length + (await idsBehind(DAMAGED)).length };
}

export async function read(id: string): Promise<Stored | undefined> {
  return fromRecords(id, await value(GARDEN + id), await value(STEPS + id));
}

/**
 * Saves a garden over the revision that it builds on, and returns the new one. If another tab has saved it since, this
 * writes nothing and returns nothing. Where space is short, steps give way: the oldest garden's first, and its own last.
 */
export async function write(doc: Doc, base: string | undefined): Promise<string | undefined> {
  let spare: string[] | undefined;
  for (;;) {
    try {
      return await put(doc, base, true);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "QuotaExceededError")) break;
      spare ??= await spareSteps(doc);
      const oldest = spare.shift();
      if (oldest === undefined) break;
      await del(STEPS + oldest, database);
    }
  }
  await del(STEPS + doc.id, database);
  return put(doc, base, false);
}

/** It leaves the revision alone, so that another tab can go on saving. Says whether there is such a garden. */
export function rename(id: string, name: string): Promise<boolean> {
  return transaction(async (store) => {
    const old: unknown = await promisifyRequest(store.get(GARDEN + id));
    if (old) store.put({ ...old, name }, GARDEN + id);
    return Boolean(old);
  });
}

export function remove(id: string): Promise<void> {
  return delMany([GARDEN + id, STEPS + id], database);
}

/** Turns the records of version 1 into gardens, all or none. If they do not fit, it returns them, and the old records stay. */
export async function migrate(): Promise<Doc[]> {
  const order = await value(OLD_LIST);
  const rank = (key: string) =>
    Array.isArray(order) && order.includes(key) ? order.indexOf(key) : Number.MAX_SAFE_INTEGER;
  const oldKeys = (await idsBehind(OLD_RECORD))
    .map((id) => OLD_RECORD + id)
    .sort((a, b) => rank(a) - rank(b));
  if (oldKeys.length === 0) return [];
  const records = await Promise.all(
    oldKeys.map(async (key): Promise<[string, unknown]> => [key, await value(key)]),
  );
  const { docs: found, damaged } = migrated(records, Date.now());
  // A tab with the old page may write its record again after a migration.
  let docs = found;
  for (const id of await idsBehind(GARDEN)) {
    const listed = await read(id);
    docs = docs.filter(({ history }) => !listed || !holds(listed.doc.history, history));
  }
  const move = (hasSteps: boolean) =>
    transaction(async (store) => {
      // Another tab may have been first.
      const present = new Set(await promisifyRequest(store.getAllKeys()));
      if (!oldKeys.some((key) => present.has(key))) return;
      for (const [key, record] of records) {
        store.delete(key);
        if (damaged.includes(key)) store.put(record, DAMAGED + key);
      }
      store.delete(OLD_LIST);
      for (const doc of docs)
        putRecords(store, present.has(GARDEN + doc.id) ? { ...doc, id: newToken() } : doc, hasSteps);
    });
  return move(true)
    .catch(() => move(false))
    .then(
      () => [],
      () => docs,
    );
}

function put(doc: Doc, base: string | undefined, hasSteps: boolean) {
  return transaction(async (store) => {
    const old = (await promisifyRequest(store.get(GARDEN + doc.id))) as
      { revision?: unknown; name?: string } | undefined;
    if (old && old.revision !== base) return undefined;
    return putRecords(store, { ...doc, name: old?.name ?? doc.name }, hasSteps);
  });
}

function putRecords(store: IDBObjectStore, doc: Doc, hasSteps: boolean): string {
  const revision = newToken();
  const { garden, steps } = toRecords({ doc, revision });
  store.put(garden, GARDEN + doc.id);
  if (steps && hasSteps) store.put(steps, STEPS + doc.id);
  else store.delete(STEPS + doc.id);
  return revision;
}

/** All of the work is stored, or none of it. */
function transaction<Result>(work: (store: IDBObjectStore) => Promise<Result>): Promise<Result> {
  return database("readwrite", async (store) => {
    const abort = (error: unknown) => {
      store.transaction.abort();
      throw error;
    };
    const [result] = await Promise.all([work(store).catch(abort), promisifyRequest(store.transaction)]);
    return result;
  });
}

/**
 * The ids of the other gardens that have steps, the oldest first. There are none if all their steps are smaller than this
 * garden: they could go in vain, and a full storage may refuse to take them back.
 */
async function spareSteps(doc: Doc): Promise<string[]> {
  const others: { id: string; changed: number }[] = [];
  let bytes = 0;
  for (const id of (await idsBehind(STEPS)).filter((id) => id !== doc.id)) {
    const other = (await read(id))?.doc;
    others.push({ id, changed: other?.changed ?? 0 });
    bytes += other ? bytesOf(stepsOf(other.history)) : 0;
  }
  if (bytes < bytesOf([withoutReplay(doc.history.present)])) return [];
  return others.sort((a, b) => a.changed - b.changed).map(({ id }) => id);
}

function bytesOf(steps: Work[]): number {
  return [...new Set(steps.flatMap(arraysOf))].reduce((sum, cells) => sum + cells.length, 0);
}

async function idsBehind(prefix: string): Promise<string[]> {
  const all = (await keys(database)).filter((key) => typeof key === "string");
  return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** A value that the browser cannot read counts as damaged. */
function value(key: string): Promise<unknown> {
  return get(key, database).catch(() => null);
}
