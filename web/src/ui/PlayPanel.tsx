import { computed, signal } from "@preact/signals";
import { Swatch } from "../board/Board";
import { answerSpot, judgeAnswer, verdict } from "../state/answer";
import { openLevel } from "../state/playing";
import { type Level, LEVELS, puzzle } from "../state/puzzles";
import { edit, garden, opened, work } from "../state/store";
import { playTool } from "../state/tools";
import { GROUND, withBushes } from "../state/work";
import { Choice, submitted } from "./fields";
import { NoticeAt } from "./Notice";
import { Standing } from "./Standing";

/** Nobody types a larger answer. */
const MOST_CELLS_IN_THE_BOX = 64 * 64;

const typedAnswer = signal<string | undefined>();
computed(() => [opened.value, garden.value]).subscribe(() => (typedAnswer.value = undefined));

/** The garden's rows, for the user to put bushes in. */
const blankAnswer = computed(() => {
  const { rows, cols, ground } = garden.value;
  if (ground.length > MOST_CELLS_IN_THE_BOX) return "";
  const cells = Array.from(ground, (code) => (code === GROUND.rock ? "#" : ".")).join("");
  return Array.from({ length: rows }, (_, row) => `${cells.slice(row * cols, (row + 1) * cols)}\n`).join("");
});

function startAgain() {
  edit(withBushes(work.value, Array.from(garden.value.ground.keys()), 1));
  verdict.value = undefined;
}

export function PlayPanel() {
  return (
    <>
      <Standing />
      <section>
        <div class="row tools">
          <Choice
            label="Tool"
            value={playTool.value}
            onChange={(tool) => (playTool.value = tool)}
            options={[
              ["dig", "Dig"],
              ["plant", "Plant"],
              ["move", "Move"],
            ]}
          />
          <button onClick={startAgain}>Start again</button>
        </div>
      </section>
      <section>
        <h2>Puzzles</h2>
        <div class="row levels">
          {(Object.keys(LEVELS) as Level[]).map((level) => (
            <button
              key={level}
              aria-current={puzzle.value?.level === level}
              onClick={() => void openLevel(level)}
            >
              {level === "Lesson" ? "Lessons" : level}
            </button>
          ))}
        </div>
      </section>
      <section>
        <h2>The rules</h2>
        <p class="hint">
          All paths must join up, with no loop. A <Swatch paint="leaf" /> leaf is a path with just one path
          beside, above or below it. Cells that touch only at a corner are not neighbours.
        </p>
      </section>
      <details open={typedAnswer.peek() !== undefined || undefined}>
        <summary>Have an answer judged</summary>
        <form onSubmit={submitted(({ text }) => judgeAnswer(new Blob([text("answer")]), "always"))}>
          <label class="field">
            Its rows, with X for a bush
            <textarea
              name="answer"
              rows={Math.min(garden.value.rows + 1, 12)}
              spellcheck={false}
              required
              value={typedAnswer.value ?? blankAnswer.value}
              onInput={({ currentTarget }) => (typedAnswer.value = currentTarget.value)}
            />
          </label>
          <button>Judge</button>
          <NoticeAt spot={answerSpot} />
        </form>
      </details>
    </>
  );
}
