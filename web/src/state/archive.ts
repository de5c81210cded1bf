// All gardens in one zip, which the program reads too: NAME.in, the solver's NAME.out, and the user's mine/NAME.out.

import { unzipSync, zipSync } from "fflate";
import { quickEngine } from "../engine/engine";
import type { ImportOptions } from "../engine/protocol";
import { type Doc, newDoc } from "./doc";
import { FOR_WORKBOOK } from "./files";
import { ofMaze } from "./solution";
import { hasOwnMaze, newWork } from "./work";

/** The most that a zip may unpack to, in all and in files. */
const MOST_BYTES = 512 << 20;
const MOST_FILES = 10_000;

export async function zipOf(gardens: readonly Doc[]): Promise<Uint8Array> {
  const [files, taken] = [new Map<string, Uint8Array>(), new Set<string>()];
  for (const { name, history } of gardens) {
    const { garden, bushes, solution } = history.present;
    const text = (bushes?: Uint8Array) =>
      quickEngine.call("write", garden, bushes, { format: "text", grid: false, tree: false });
    const [stem, best] = [freeStem(name, taken), solution?.mazes.at(-1)];
    files.set(`${stem}.in`, await text());
    if (best) files.set(`${stem}.out`, await text(best.bushes));
    if (hasOwnMaze(history.present)) files.set(`mine/${stem}.out`, await text(bushes));
  }
  return zipSync(Object.fromEntries(files), { level: 3 });
}

/** The mazes are judged again, and come without a bound. `notes` has what was left out. */
export async function gardensIn(
  zip: Uint8Array,
  options: ImportOptions,
): Promise<{ gardens: Doc[]; notes: string[] }> {
  let [bytes, count] = [0, 0];
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if ((bytes += originalSize) > MOST_BYTES || ++count > MOST_FILES)
      throw new Error("the zip holds too much: unpack it, and open a garden");
    return /\.(in|out)$/.test(name) && !/(^|\/)\./.test(name);
  };
  const files = new Map(Object.entries(unzipSync(zip, { filter })));
  const [gardens, notes]: [Doc[], string[]] = [[], []];
  for (const [name, file] of [...files].filter(([name]) => name.endsWith(".in"))) {
    const stem = name.slice(0, -".in".length);
    const opened = await quickEngine
      .call("open", file, options)
      .catch((error: Error) => void notes.push(`${name}: ${error.message}.`));
    if (!opened) continue;
    const { garden } = opened;
    const maze = async (name: string) => {
      const file = files.get(name);
      const answer = file && (await quickEngine.call("check", garden, file));
      if (answer && !answer.bushes) notes.push(`${name} is no maze for its garden.`);
      return answer;
    };
    const [best, own] = [await maze(`${stem}.out`), await maze(`mine/${stem}.out`)];
    const solution = best?.bushes && best.valid && ofMaze(best.bushes, best.valid.leaves);
    const bushes = own?.bushes ?? (solution ? undefined : best?.bushes) ?? newWork(garden).bushes;
    gardens.push(newDoc(stem, { garden, bushes, solution }));
  }
  if (gardens.length === 0)
    throw new Error(notes[0] ?? `it is a workbook, or a zip without gardens: ${FOR_WORKBOOK}`);
  return { gardens, notes };
}

/** A name that any system takes for a file, and that differs from the `taken` ones even where case does not count. */
function freeStem(name: string, taken: Set<string>): string {
  const plain = name.replace(/[\p{C}<>:"/\\|?*]|^[. ]|^(?=(con|prn|aux|nul|com\d|lpt\d)$)/giu, "_");
  for (let number = 1; ; number++) {
    const stem = number === 1 ? plain : `${plain} (${number})`;
    if (taken.size < taken.add(stem.toLowerCase()).size) return stem;
  }
}
