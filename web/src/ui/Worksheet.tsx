// Two pages that show only in print: the garden, and its key.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { PAINTS } from "../board/scene";
import { quickEngine } from "../engine/engine";
import { Spot } from "../state/notices";
import { bestKnown, scout } from "../state/scout";
import { garden, solution } from "../state/store";
import { Sheet } from "./Sheet";
import { leaves } from "./words";

/** On A4 a cell then still has 2 mm. */
export const MOST_PRINTED_SIDE = 80;

export const printSpot = new Spot();

const sheets = signal<
  { task: Uint8Array; key: Uint8Array; leaves: number; keptLeaves: number; isOptimal: boolean } | undefined
>();
garden.subscribe(() => (sheets.value = undefined));

addEventListener("afterprint", () => (sheets.value = undefined));

export function printWorksheet() {
  void printSpot.attempt("Cannot print", async () => {
    const current = garden.value;
    if (!solution.value?.proof) {
      printSpot.tell("Looking for the best maze, for the key…");
      await scout().finally(() => (printSpot.notice.value = undefined));
    }
    const { mazes, proof, noMaze } = bestKnown.value;
    const best = mazes.at(-1);
    if (!best) throw new Error(noMaze?.reason ?? "no maze was found");
    const { paints } = await quickEngine.call("inspect", current, best.bushes, new Uint32Array());
    sheets.value = {
      task: paints.map((code) =>
        ["rock", "kept"].includes(PAINTS[code] ?? "") ? code : PAINTS.indexOf("path"),
      ),
      key: paints,
      leaves: best.leaves,
      keptLeaves: best.leaves - paints.filter((code) => PAINTS[code] === "leaf").length,
      isOptimal: proof === "optimal",
    };
  });
}

export function Worksheet() {
  const shown = sheets.value;
  useEffect(() => void (shown && printSpot.attempt("Cannot print", () => print())), [shown]);
  if (!shown) return null;
  return (
    <div class="worksheet">
      <section>
        <div>
          <h1>Nowruz</h1>
          <p>
            Cross out cells to plant bushes on them. The white cells that are left are paths. They must all
            join up, with no loop. Cells that touch only at a corner are not neighbours.
          </p>
          <p>A leaf is a path with just one path beside, above or below it. How many leaves can you make?</p>
          <p>Name: ______________________ Leaves: ______</p>
        </div>
        <Sheet garden={garden.value} paints={shown.task} label="The garden" />
      </section>
      <section>
        <div>
          <h1>Key</h1>
          <p>
            This maze has {leaves(shown.leaves)}
            {shown.keptLeaves > 0 && `, with ${shown.keptLeaves} among the cells that must stay open`}.{" "}
            {shown.isOptimal ? "It is proved that none has more." : "There may be a better one."}
          </p>
        </div>
        <Sheet garden={garden.value} paints={shown.key} label="The best maze that was found" />
      </section>
    </div>
  );
}
