// The player's count and verdict, with the buttons that follow from them.

import { pointOut } from "../board/controls";
import type { Answer, Flaws, Inspection } from "../engine/protocol";
import { hidesOwnMaze, verdict } from "../state/answer";
import { bestOf } from "../state/doc";
import { advanceHint, hint, hintSpot, isSearching } from "../state/hint";
import { openNext } from "../state/playing";
import { puzzle, tip } from "../state/puzzles";
import { bestKnown, scoutSpot } from "../state/scout";
import { inspection, inspectionSpot } from "../state/shown";
import { doc, edit, garden, work } from "../state/store";
import { hasOwnMaze, placeOf } from "../state/work";
import { NoticeAt, useInView } from "./Notice";
import { counted, leaves, place, sentence } from "./words";

/** A longer maze in the contest's spelling is for the download. */
const MOST_SHOWN_CHARACTERS = 10_000;

/** What a maze is held against. */
interface Goal {
  best: number | undefined;
  isProved: boolean;
}

export function Standing() {
  const [own, { mazes, proof, noMaze }] = [inspection.value, bestKnown.value];
  const goal = { best: mazes.at(-1)?.leaves, isProved: proof === "optimal" };
  const count = hidesOwnMaze.value ? undefined : own?.leaves;
  const [record, hasWon] = [bestOf(doc.value), Boolean(count && goal.isProved && count === goal.best)];
  return (
    <section class={hasWon ? "standing won" : "standing"}>
      <dl class="figures">
        <div>
          <dt>Leaves</dt>
          <dd>{count?.toLocaleString("en") ?? "–"}</dd>
        </div>
        <div>
          <dt>Your best</dt>
          <dd>
            {record && record.leaves > (count ?? 0) ? (
              <button
                class="link"
                title="Go back to that maze"
                onClick={() => edit({ ...work.value, bushes: record.bushes })}
              >
                {record.leaves.toLocaleString("en")}
              </button>
            ) : (
              (record?.leaves.toLocaleString("en") ?? "–")
            )}
          </dd>
        </div>
        <div>
          <dt>{goal.isProved ? "Best possible" : "Best known"}</dt>
          <dd>{goal.best?.toLocaleString("en") ?? (noMaze ? "none" : "…")}</dd>
        </div>
      </dl>
      <div class="verdict">
        <div role="status" aria-label="Verdict">
          {noMaze && <p>{sentence(noMaze.reason)}</p>}
          {verdict.value ? (
            <AnswerVerdict answer={verdict.value} {...goal} />
          ) : (
            own && <Verdict own={own} {...goal} />
          )}
        </div>
        {hasWon ? (
          <button key="next" class="primary" onClick={(event) => event.detail < 2 && void openNext()}>
            {puzzle.value ? "Next" : "Try a puzzle"}
          </button>
        ) : (
          <HintButton isValid={count !== undefined} />
        )}
      </div>
      <NoticeAt spot={hintSpot} />
      <NoticeAt spot={inspectionSpot} />
      <NoticeAt spot={scoutSpot} />
      {tip.value && !hasWon && hasOwnMaze(work.value) && <p class="hint">{tip.value}</p>}
    </section>
  );
}

/** It is never `disabled`, which would take the keyboard's focus from it. */
function HintButton({ isValid }: { isValid: boolean }) {
  const [current, isBusy] = [hint.value, isSearching.value];
  const press = () =>
    current || isValid ? advanceHint() : hintSpot.tell("A hint needs all paths joined up, with no loop.");
  return (
    <button key="hint" aria-disabled={isBusy} onClick={press}>
      {current ? (current.showsMove ? "Make the move" : "Show the move") : isBusy ? "Thinking…" : "Hint"}
    </button>
  );
}

function AnswerVerdict({ answer, ...goal }: { answer: Answer } & Goal) {
  const { rejection, valid } = answer;
  const box = useInView<HTMLDivElement>(answer);
  const words = !valid
    ? `The answer is rejected: ${rejection}.`
    : rejection
      ? `A valid maze with ${valid.earned}, but the contest would reject its spelling: ${rejection}.`
      : `The answer is accepted, with ${valid.earned}. ${againstGoal(valid.leaves, goal)}`;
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

function againstGoal(count: number, { best, isProved }: Goal): string {
  const lead = count - (best ?? NaN);
  if (count === 0) return best === 0 && isProved ? "No maze of this garden has a leaf." : "";
  if (lead < 0) return `Can you find ${-lead} more?`;
  return isProved ? "No maze has more. Well done!" : lead > 0 ? "That beats our short search!" : "";
}

function Verdict({ own, ...goal }: { own: Inspection } & Goal) {
  const { cycles, cutOff, shutKept, leaves: count } = own;
  if (hint.value) return <HintInWords {...hint.value} />;
  if (!hasOwnMaze(work.value) && goal.best !== 0 && !shutKept)
    return (
      <p>
        {tip.value ??
          `Tap or drag to dig paths${cutOff ? " that join the blue cells" : ""}. Each dead end is a leaf.`}
      </p>
    );
  if (shutKept) return <Flaw flaws={shutKept} what="shut kept cell" cure="It must stay open." />;
  if (cycles) return <Flaw flaws={cycles} what="loop" cure="Plant over one of its cells, or undo." />;
  if (cutOff) return <Flaw flaws={cutOff} what="cut-off part" cure="Dig a path to it." />;
  if (!count) return <p>{againstGoal(0, goal) || "No leaves yet. Dig a cell beside that one."}</p>;
  return (
    <p class={goal.isProved && count === goal.best ? "good" : ""}>
      A valid maze with {leaves(count)}. {againstGoal(count, goal)}
    </p>
  );
}

function HintInWords({ left, better, frame, showsMove }: NonNullable<typeof hint.value>) {
  if (!showsMove) {
    return (
      <p>
        Change {counted(left.length, "cell")} in the frame to gain a leaf. Its corner is at{" "}
        <PlaceLink at={frame.first} />.
      </p>
    );
  }
  const planted = left.filter((cell) => better[cell]).length;
  const moves = [
    left.length > planted && `dig at the ${left.length - planted > 1 ? "rings" : "ring"}`,
    planted > 0 && `plant at the ${planted > 1 ? "crosses" : "cross"}`,
  ];
  return (
    <p>
      To gain a leaf, {moves.filter(Boolean).join(" and ")}
      {left.length > 1 ? ". One is at " : ", in "}
      <PlaceLink at={placeOf(garden.value, left[0] ?? 0)} />.
    </p>
  );
}

function Flaw({ flaws, what, cure }: { flaws: Flaws; what: string; cure: string }) {
  return (
    <p>
      <b>{counted(flaws.count, what)}</b>, {flaws.count > 1 && "one "}at <PlaceLink at={flaws.first} />.{" "}
      {cure}
    </p>
  );
}

function PlaceLink({ at }: { at: Flaws["first"] }) {
  return (
    <button class="link" onClick={() => pointOut(at)}>
      {place(at)}
    </button>
  );
}
