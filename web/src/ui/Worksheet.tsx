// Two pages that show only in print: the garden, and its key.

import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { quickEngine } from "../engine/engine";
import { Spot } from "../state/notices";
import { bestKnown, scout } from "../state/scout";
import { garden, solution } from "../state/store";
import { leaves } from "./words";

/** On A4 a cell then still has 2 mm. */
export const MOST_PRINTED_SIDE = 80;

export const printSpot = new Spot();

const sheets = signal<{ task: string; key: string; leaves: number; isOptimal: boolean } | undefined>();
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
    const picture = async (bushes?: Uint8Array) => {
      const svg = await quickEngine.call("write", current, bushes, { format: "svg", grid: true, tree: true });
      return `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(svg))}`;
    };
    sheets.value = {
      task: await picture(),
      key: await picture(best.bushes),
      leaves: best.leaves,
      isOptimal: proof === "optimal",
    };
  });
}

export function Worksheet() {
  const [shown, pages] = [sheets.value, useRef<HTMLDivElement>(null)];
  useEffect(() => {
    const images = [...(pages.current?.querySelectorAll("img") ?? [])];
    if (shown)
      void printSpot.attempt("Cannot print", () =>
        Promise.all(images.map((image) => image.decode())).then(() => print()),
      );
  }, [shown]);
  if (!shown) return null;
  return (
    <div class="worksheet" ref={pages}>
      <section>
        <h1>Nowruz</h1>
        <p>
          Shade cells as bushes, until the light cells that are left are all joined and you cannot walk round
          in a circle. Black cells are rocks, and a blue cell with a dot must stay open. A leaf is an open
          cell with just one open neighbour: above, below or beside it. How many leaves can you make?
        </p>
        <img src={shown.task} alt="The garden" />
        <p>Name: ______________________ Leaves: ______</p>
      </section>
      <section>
        <h1>Key</h1>
        <p>
          This maze has {leaves(shown.leaves)}.{" "}
          {shown.isOptimal ? "It is proved that none has more." : "There may be a better one."}
        </p>
        <img src={shown.key} alt="The best maze that was found" />
      </section>
    </div>
  );
}
