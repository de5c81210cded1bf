import { useSignal } from "@preact/signals";
import { quickEngine } from "../engine/engine";
import type { Format } from "../engine/protocol";
import { hashOf, MOST_LINKED_SIDE } from "../state/link";
import { attempt, tell } from "../state/notices";
import { bushes, showsEdges, solverMaze, source, taken } from "../state/shown";
import { garden } from "../state/store";
import { Choice, Toggle } from "./fields";
import { MOST_PRINTED_SIDE, printWorksheet } from "./Worksheet";

/** The time that a browser gets to begin a download. */
const DOWNLOAD_MS = 60_000;

function download(name: string, planted: Uint8Array | undefined, format: Format, grid = false) {
  void attempt(`Cannot write ${name}`, async () => {
    const bytes = await quickEngine.call("write", garden.value, planted, {
      format,
      grid,
      tree: showsEdges.value,
    });
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  });
}

function copyLink() {
  void attempt("Cannot make a link", async () => {
    const file = await quickEngine.call("write", garden.value, undefined, {
      format: "text",
      grid: false,
      tree: false,
    });
    const link = new URL(await hashOf(file), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      tell("The link is copied. It holds the garden, and no maze.");
    } catch {
      // A page without HTTPS has no clipboard.
      tell("Copy this link. It holds the garden, and no maze.", link);
    }
  });
}

export function TakePanel() {
  const hasGrid = useSignal(false);
  const [planted, side] = [bushes.value, Math.max(garden.value.rows, garden.value.cols)];
  const name = planted ? "maze" : "garden";
  return (
    <>
      <section>
        <h2>Download</h2>
        <Choice
          label="What to take"
          value={source.value}
          onChange={(it) => (taken.value = it)}
          options={[
            ["solver", "Solver's maze", !solverMaze.value],
            ["own", "My maze"],
            ["garden", "No maze"],
          ]}
        />
        <div class="row">
          <button onClick={() => download("garden.in", undefined, "text")}>Garden</button>
          <button disabled={!planted} onClick={() => download("maze.out", planted, "text")}>
            Maze
          </button>
          <button onClick={() => download(`${name}.png`, planted, "png", hasGrid.value)}>PNG</button>
          <button onClick={() => download(`${name}.svg`, planted, "svg", hasGrid.value)}>SVG</button>
          <button onClick={() => download(`${name}.csv`, planted, "csv")}>Table</button>
        </div>
        <div class="row">
          <Toggle label="Tree's edges" state={showsEdges} />
          <Toggle label="Lines and numbers" state={hasGrid} />
        </div>
        <p class="hint">The table has 0 for a path, 1 a rock, 2 a bush, 3 a leaf and 4 a kept cell.</p>
      </section>
      <section>
        <h2>For a class</h2>
        <div class="row">
          <button disabled={side > MOST_LINKED_SIDE} onClick={copyLink}>
            Copy a link
          </button>
          <button disabled={side > MOST_PRINTED_SIDE} onClick={printWorksheet}>
            Print a worksheet and its key
          </button>
        </div>
        <p class="hint">
          A link holds up to {MOST_LINKED_SIDE} cells a side, and a worksheet up to {MOST_PRINTED_SIDE}.
        </p>
      </section>
    </>
  );
}
