import { Swatch } from "../board/Board";
import { pointOut } from "../board/controls";
import { quickEngine } from "../engine/engine";
import type { Flaws, Inspection } from "../engine/protocol";
import { attempt, notice } from "../state/notices";
import { bytesOf } from "../state/opening";
import { bestKnown } from "../state/scout";
import { inspection } from "../state/shown";
import { edit, garden, work } from "../state/store";
import { playTool } from "../state/tools";
import { withBushes } from "../state/work";
import { Choice, submitted } from "./fields";
import { counted, leaves, place, sentence } from "./words";

/** Gives the checker's verdict, and puts the maze on the board if it is one for these rocks. Says whether it is. */
export async function judgeAnswer(file: Blob, when: "always" | "if it fits"): Promise<boolean> {
  let fits = false;
  await attempt("Cannot judge the answer", async () => {
    const judged = garden.value;
    const { isAccepted, verdict, bushes } = await quickEngine.call("check", judged, await bytesOf(file));
    fits = bushes !== undefined;
    if (judged !== garden.value || (!fits && when !== "always")) return;
    if (bushes) edit({ ...work.value, bushes });
    const line = isAccepted
      ? `The answer is accepted, with ${verdict}.`
      : `The answer is rejected: ${verdict}.`;
    notice.value = { kind: isAccepted ? "note" : "error", lines: [line] };
  });
  return fits;
}

export function PlayPanel() {
  const plantAll = (bush: 0 | 1) =>
    edit(withBushes(work.value, Array.from(garden.value.ground.keys()), bush));
  return (
    <>
      <Standing />
      <section>
        <h2>Plant</h2>
        <Choice
          label="Tool"
          value={playTool.value}
          onChange={(tool) => (playTool.value = tool)}
          options={[
            [
              "bush",
              <>
                <Swatch paint="bush" />
                Plant or clear
              </>,
            ],
            ["move", "Move"],
          ]}
        />
        <p class="hint">
          Click or drag on the board. It is often easier to fill it, and then to clear paths.
        </p>
        <div class="row">
          <button onClick={() => plantAll(1)}>Fill with bushes</button>
          <button onClick={() => plantAll(0)}>Clear all</button>
        </div>
      </section>
      <details>
        <summary>Have an answer judged</summary>
        <form onSubmit={submitted(({ text }) => judgeAnswer(new Blob([text("answer")]), "always"))}>
          <label class="field">
            Its rows, with X for a bush
            <textarea name="answer" rows={5} spellcheck={false} required />
          </label>
          <button>Judge</button>
        </form>
      </details>
    </>
  );
}

function Standing() {
  const [own, { mazes, proof, noMaze }] = [inspection.value, bestKnown.value];
  const best = mazes.at(-1)?.leaves;
  return (
    <section>
      <dl class="figures">
        <div>
          <dt>Your leaves</dt>
          <dd>{own?.leaves.toLocaleString("en") ?? "…"}</dd>
        </div>
        <div>
          <dt>{proof === "optimal" ? "Best possible" : "Best known"}</dt>
          <dd>{best?.toLocaleString("en") ?? (noMaze ? "none" : "…")}</dd>
        </div>
      </dl>
      <div role="status" aria-label="Verdict" class="verdict">
        {noMaze && <p>{sentence(noMaze.reason)}</p>}
        {own && <Verdict own={own} best={best} isProved={proof === "optimal"} />}
      </div>
    </section>
  );
}

function Verdict({ own, best, isProved }: { own: Inspection; best: number | undefined; isProved: boolean }) {
  const { cycles, cutOff, shutKept } = own;
  if (cycles ?? cutOff ?? shutKept) {
    return (
      <>
        <Flaw flaws={cycles} what="cycle" cure="You can walk round in a circle, which a bush must break." />
        <Flaw flaws={cutOff} what="cut-off part" cure="Clear a path to it, or plant it over." />
        <Flaw flaws={shutKept} what="shut kept cell" cure="It must stay open." />
      </>
    );
  }
  const lead = own.leaves - (best ?? NaN);
  const standing =
    lead < 0
      ? `Can you find ${-lead} more?`
      : isProved
        ? "No maze has more. Well done!"
        : lead > 0
          ? "That beats our short search!"
          : "";
  return (
    <p class="good">
      A valid maze with {leaves(own.leaves)}. {standing}
    </p>
  );
}

function Flaw({ flaws, what, cure }: { flaws: Flaws | undefined; what: string; cure: string }) {
  if (!flaws) return null;
  return (
    <p>
      <b>{counted(flaws.count, what)}</b>, {flaws.count > 1 && "the first "}at{" "}
      <button class="link" onClick={() => pointOut(flaws.first)}>
        {place(flaws.first)}
      </button>
      . {cure}
    </p>
  );
}
