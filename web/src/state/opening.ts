// New gardens: from files, text, links and recipes. Each is a garden of its own.

import { signal } from "@preact/signals";
import { quickEngine } from "../engine/engine";
import type { Garden, ImportOptions, Recipe } from "../engine/protocol";
import { gardensIn } from "./archive";
import { asPng, bytesOf, FOR_WORKBOOK, foreignKind } from "./files";
import { addGarden, openBegun, refresh, showsGardens } from "./gardens";
import { fileIn } from "./link";
import { Spot } from "./notices";
import { keep } from "./saving";
import { view } from "./store";
import { isSameWork, MAX_SIDE, newWork } from "./work";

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

export const [openingSpot, recipeSpot] = [new Spot(), new Spot()];

/** What the dialog for opening shows, while it is open. */
export const opening = signal<{ file?: File; error?: string } | undefined>();

/** Refuses a size that is too big for the page, and names the `command` that takes it. */
export function ensureFits({ rows, cols }: { rows: number; cols: number }, command: string) {
  if (Math.max(rows, cols) > MAX_SIDE) {
    throw new Error(
      `${rows} × ${cols} is too big for this page, which takes ${MAX_SIDE} a side. In a terminal, run: ${command}`,
    );
  }
}

/** That of one of our own texts. */
export async function gardenOf(file: string): Promise<Garden> {
  return (await quickEngine.call("open", new TextEncoder().encode(file), NO_OPTIONS)).garden;
}

export async function openFile(file: File, options = NO_OPTIONS) {
  const bytes = await bytesOf(file);
  const kind = foreignKind(bytes);
  if (kind === "old workbook") throw new Error(`it is a workbook: ${FOR_WORKBOOK}`);
  if (kind === "zip") return openZip(bytes, options);
  const { garden, bushes, warnings } = await quickEngine.call(
    "open",
    kind ? await asPng(file) : bytes,
    options,
  );
  await addGarden(file.name.replace(/(?<=.)\.\w+$/, ""), bushes ? { garden, bushes } : newWork(garden));
  if (bushes) view.value = "play";
  if (warnings.length > 0) openingSpot.tell("The garden is open, but note:", ...warnings);
}

async function openZip(zip: Uint8Array, options: ImportOptions) {
  const [{ gardens, notes }, { gardens: listed }] = [await gardensIn(zip, options), await refresh()];
  const added = gardens.filter(
    ({ history }) => !listed.some((it) => isSameWork(it.history.present, history.present)),
  );
  added.forEach((garden) => void keep(garden));
  showsGardens.value = true;
  openingSpot.tell(
    `Gardens read from the zip: ${gardens.length}. New in My gardens: ${added.length}.`,
    ...notes,
  );
}

export function generate(recipe: Recipe) {
  return recipeSpot.attempt("Cannot make that garden", async () => {
    const { kind, rows, cols, rocks, pitch, seed } = recipe;
    const flags = kind === "scattered" ? `--rocks ${rocks}` : `--kind ${kind} --pitch ${pitch}`;
    ensureFits(recipe, `nowruz generate ${rows} ${cols} ${flags} --seed ${seed}`);
    const name = `${kind.charAt(0).toUpperCase()}${kind.slice(1)}, seed ${seed}${recipe.unique ? ", one best maze" : ""}`;
    await addGarden(name, newWork(await quickEngine.call("generate", recipe)));
  });
}

/** Says whether it did. */
export async function openLink(hash: string): Promise<boolean> {
  let isOpen = false;
  await openingSpot.attempt("Cannot open the link", async () => {
    const [name, file] = ["From a link", (await fileIn(hash)).slice()];
    const { garden } = await quickEngine.call("open", file, NO_OPTIONS);
    if (!(await openBegun(name, garden, (await refresh()).gardens))) await addGarden(name, newWork(garden));
    [view.value, isOpen] = ["play", true];
  });
  return isOpen;
}
