import { signal } from "@preact/signals";
import { Swatch } from "../board/Board";
import { pointOut } from "../board/controls";
import type { Answer, Flaws, Inspection } from "../engine/protocol";
import { answerSpot, hidesOwnMaze, judgeAnswer, verdict } from "../state/answer";
import { bestKnown, scoutSpot } from "../state/scout";
import { inspection, inspectionSpot } from "../state/shown";
import { edit, garden, opened, work } from "../state/store";
import { playTool } from "../state/tools";
import { withBushes } from "../state/work";
import { Choice, submitted } from "./fields";
import { NoticeAt, useInView } from "./Notice";
import { counted, leaves, place, sentence } from "./words";

/** A longer maze in the contest's spelling is for the download. */
const MOST_SHOWN_CHARACTERS = 10_000;

const typedAnswer = signal("");
opened.subscribe(() => (typedAnswer.value = ""));

export function PlayPanel() {
  const plantAll = (bush: 0 | 1) => {
    edit(withBushes(work.value, Array.from(garden.value.ground.keys()), bush));
    verdict.value = undefined;
  };
  return (
    <>
      <Standing />
      <details open={typedAnswer.peek() !== "" || undefined}>
        <summary>Have an answer judged</summary>
        <form onSubmit={submitted(({ text }) => judgeAnswer(new Blob([text("answer")]), "always"))}>
          <label class="field">
            Its rows, with X for a bush
            <textarea
              name="answer"
              rows={5}
              spellcheck={false}
              required
              value={typedAnswer}
              onInput={({ currentTarget }) => (typedAnswer.value = currentTarget.value)}
            />
          </label>
          <button>Judge</button>
          <NoticeAt spot={answerSpot} />
        </form>
      </details>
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
          <dd>{hidesOwnMaze.value ? "–" : (own?.leaves.toLocaleString("en") ?? "…")}</dd>
        </div>
        <div>
          <dt>{proof === "optimal" ? "Best possible" : "Best known"}</dt>
          <dd>{best?.toLocaleString("en") ?? (noMaze ? "none" : "…")}</dd>
        </div>
      </dl>
      <div role="status" aria-label="Verdict" class="verdict">
        {noMaze && <p>{sentence(noMaze.reason)}</p>}
        {verdict.value ? (
          <AnswerVerdict answer={verdict.value} best={best} isProved={proof === "optimal"} />
        ) : (
          own && <Verdict own={own} best={best} isProved={proof === "optimal"} />
        )}
      </div>
      <NoticeAt spot={inspectionSpot} />
      <NoticeAt spot={scoutSpot} />
    </section>
  );
}

/** What a maze is held against. */
interface Goal {
  best: number | undefined;
  isProved: boolean;
}

function AnswerVerdict({ answer, ...goal }: { answer: Answer } & Goal) {
  const { rejection, valid } = answer;
  const box = useInView<HTMLDivElement>(answer);
  const words = !valid
    ? `The answer is rejected: ${rejection}.`
    : rejection
      ? `A valid maze with ${valid.earned}, but the contest would reject its spelling: ${rejection}.`
      : `The answer is accepted, with ${valid.earned}. ${standing(valid.leaves, goal)}`;
  return (
    <div ref={box} role="alert" class={`notice ${!valid ? "error" : rejection ? "warning" : "note"}`}>
      <div>
        <p>{words}</p>
        {valid && rejection && valid.text.length <= MOST_SHOWN_CHARACTERS && (
          <pre aria-label="In the contest's spelling">{valid.text}</pre>
        )}
        {hidesOwnMaze.value && (
          <button class="link" onClick={() => (verdict.value = undefined)}>
            Back to my maze
          </button>
        )}
      </div>
    </div>
  );
}

function standing(count: number, { best, isProved }: Goal): string {
  const lead = count - (best ?? NaN);
  if (lead < 0) return `Can you find ${-lead} more?`;
  return isProved ? "No maze has more. Well done!" : lead > 0 ? "That beats our short search!" : "";
}

function Verdict({ own, ...goal }: { own: Inspection } & Goal) {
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
  return (
    <p class="good">
      A valid maze with {leaves(own.leaves)}. {standing(own.leaves, goal)}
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
