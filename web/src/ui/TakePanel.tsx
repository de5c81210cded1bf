import { signal } from "@preact/signals";
import { quickEngine } from "../engine/engine";
import type { Format } from "../engine/protocol";
import { certificateSpot, saveCertificate } from "../state/certificate";
import { download } from "../state/files";
import { hashOf, MOST_LINKED_SIDE } from "../state/link";
import { mazesInView, Spot } from "../state/notices";
import { bushes, inspection, showsEdges, solverMaze, source, taken } from "../state/shown";
import { garden, solution } from "../state/store";
import { Choice, Toggle } from "./fields";
import { NoticeAt } from "./Notice";
import { leaves } from "./words";
import { MOST_PRINTED_SIDE, printSpot, printWorksheet } from "./Worksheet";

const hasGrid = signal(false);
const [downloadSpot, linkSpot] = [new Spot(() => [...mazesInView(), source.value]), new Spot()];

function write(planted: Uint8Array | undefined, format: Format) {
  return quickEngine.call("write", garden.value, planted, {
    format,
    grid: hasGrid.value,
    tree: showsEdges.value,
  });
}

function save(name: string, planted: Uint8Array | undefined, format: Format) {
  void downloadSpot.attempt(`Cannot write ${name}`, async () => download(name, await write(planted, format)));
}

function copyLink() {
  void linkSpot.attempt("Cannot make a link", async () => {
    const link = write(undefined, "text").then(
      async (file) => new URL(await hashOf(file), location.href).href,
    );
    const [text, isCopied] = await Promise.all([link, copy(link)]);
    if (isCopied) linkSpot.tell("The link is copied. It holds the garden, and no maze.");
    else linkSpot.tell("Copy this link. It holds the garden, and no maze.", text);
  });
}

/** WebKit takes a write only during the click, so the clipboard gets the promise of the text. Without HTTPS there is none. */
async function copy(text: Promise<string>): Promise<boolean> {
  try {
    const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/** What the maze, the pictures and the table hold. */
function contents(): string {
  const [best, own] = [solverMaze.value, inspection.value];
  if (source.value === "garden") return "These files hold the garden alone.";
  if (source.value === "solver" && best) {
    return `The solver's best maze has ${leaves(best.leaves)}${solution.value?.proof ? ", which is optimal" : ""}.`;
  }
  if (!own || own.bushes !== bushes.value) return "Judging your maze…";
  return own.leaves === undefined
    ? "Your maze is not valid yet, so it has no count. Play shows why."
    : `Your maze has ${leaves(own.leaves)}.`;
}

export function TakePanel() {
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
        <p role="status" aria-label="Download">
          {contents()}
        </p>
        <div class="row">
          <button onClick={() => save("garden.in", undefined, "text")}>Garden</button>
          <button disabled={!planted} onClick={() => save("maze.out", planted, "text")}>
            Maze
          </button>
          <button onClick={() => save(`${name}.png`, planted, "png")}>PNG</button>
          <button onClick={() => save(`${name}.svg`, planted, "svg")}>SVG</button>
          <button onClick={() => save(`${name}.csv`, planted, "csv")}>Table</button>
        </div>
        <NoticeAt spot={downloadSpot} />
        <div class="row">
          <Toggle label="Tree's edges" state={showsEdges} />
          <Toggle label="Lines and numbers" state={hasGrid} />
        </div>
        <p class="hint">The table has 0 for a path, 1 a rock, 2 a bush, 3 a leaf and 4 a kept cell.</p>
      </section>
      {solution.value?.proof && (
        <section>
          <h2>The proof</h2>
          <div class="row">
            <button onClick={saveCertificate}>Certificate</button>
          </div>
          <NoticeAt spot={certificateSpot} />
          <p class="hint">With this file others can check the proof, and need not trust the solver.</p>
        </section>
      )}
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
        <NoticeAt spot={linkSpot} />
        <NoticeAt spot={printSpot} />
        <p class="hint">
          A link holds up to {MOST_LINKED_SIDE} cells a side, and a worksheet up to {MOST_PRINTED_SIDE}.
        </p>
      </section>
    </>
  );
}
