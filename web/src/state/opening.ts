// New gardens: from files, text, links, recipes and examples.

import { signal } from "@preact/signals";
import { quickEngine } from "../engine/engine";
import type { Garden, ImportOptions, Recipe } from "../engine/protocol";
import { fileIn } from "./link";
import { attempt, notice, tell } from "./notices";
import { edit, garden, view } from "./store";
import { MAX_SIDE, newWork } from "./work";

/** The library refuses a longer file too, but only once it is read. */
const MOST_BYTES = 65 << 20;

export const NO_OPTIONS: ImportOptions = {
  invert: false,
  cell: undefined,
  threshold: undefined,
  free: [],
  rock: [],
  keep: [],
  keepAt: [],
  labels: undefined,
};

/** What the dialog for opening shows, while it is open. */
export const opening = signal<{ file?: File; error?: string } | undefined>();

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > MOST_BYTES)
    throw new Error(`it is over ${MOST_BYTES >> 20} MiB, more than any garden needs`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Refuses a size that is too big for the page, and names the `command` that takes it. */
export function ensureFits({ rows, cols }: { rows: number; cols: number }, command: string) {
  if (Math.max(rows, cols) > MAX_SIDE) {
    throw new Error(
      `${rows} × ${cols} is too big for this page, which takes ${MAX_SIDE} a side. In a terminal, run: ${command}`,
    );
  }
}

export async function openFile(bytes: Uint8Array, options = NO_OPTIONS) {
  const { garden, wasImported, warnings } = await quickEngine.call("open", bytes, options);
  ensureFits(garden, wasImported ? "nowruz import FILE | nowruz solve -" : "nowruz solve FILE");
  adopt(garden);
  if (warnings.length > 0) tell("The garden is open, but note:", ...warnings);
}

export function generate(recipe: Recipe) {
  return attempt("Cannot make that garden", async () => {
    const { kind, rows, cols, rocks, pitch, seed } = recipe;
    const flags = kind === "scattered" ? `--rocks ${rocks}` : `--kind ${kind} --pitch ${pitch}`;
    ensureFits(recipe, `nowruz generate ${rows} ${cols} ${flags} --seed ${seed}`);
    adopt(await quickEngine.call("generate", recipe));
  });
}

export function openLink(hash: string, hasWork: boolean) {
  return attempt("Cannot open the link", async () => {
    const before = garden.value;
    await openFile(await fileIn(hash));
    view.value = "play";
    if (hasWork && garden.value !== before)
      tell("This is the link's garden. Undo brings back your own work.");
  });
}

/** Opening the garden that is already in hand changes nothing, so its mazes stay. */
function adopt(next: Garden) {
  const { cols, k, ground } = garden.value;
  const isSame = next.cols === cols && next.k === k && next.ground.length === ground.length;
  notice.value = undefined;
  if (!isSame || next.ground.some((cell, index) => cell !== ground[index])) edit(newWork(next));
}
