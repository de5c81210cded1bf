import { type Signal, signal } from "@preact/signals";
import type { Losses } from "../engine/protocol";
import { earlier, losses, lossSpot, showsEdges, showsLosses, solverMaze } from "../state/shown";
import type { Solution } from "../state/solution";
import { effort, goOn, solve, solverSpot, stop, running } from "../state/solving";
import { edit, solution, view, work } from "../state/store";
import { hasOwnMaze } from "../state/work";
import { type Fields, ignoreSecondClick, MOST_SEED, NumberField, submitted, Toggle } from "./fields";
import { NoticeAt } from "./Notice";
import { Optima } from "./Optima";
import { Plot } from "./Plot";
import { counted, leaves, sentence } from "./words";

const typed = { seed: signal("0"), passes: signal(""), share: signal("") };
const showsOptions = signal(false);

/** Those that differ from the defaults, so that none applies unseen. */
function optionsInWords(): string {
  const { seed, passes, share } = typed;
  const set = [
    Number(seed.value) !== 0 && `seed ${seed.value}`,
    passes.value && counted(Number(passes.value), "pass", "passes"),
    share.value && `${share.value}% for the bound`,
  ].filter(Boolean);
  return set.length > 0 ? `Options: ${set.join(", ")}` : "Options";
}

function act({ button }: Fields) {
  const number = ({ value }: Signal<string>) => (value === "" ? undefined : Number(value));
  const percent = number(typed.share);
  const limits = {
    seed: Number(typed.seed.value),
    passes: number(typed.passes),
    boundShare: percent && percent / 100,
  };
  if (button === "stop") stop();
  else if (button === "go on") goOn(limits);
  else if (button !== "none") solve(limits, button === "own" ? work.value.bushes : undefined);
}

export function SolvePanel() {
  const [found, isRunning] = [solution.value, running.value !== undefined];
  const paused = found?.proof
    ? ["none", found.proof === "optimal" ? "Solved" : "Impossible"]
    : found
      ? ["go on", "Go on"]
      : ["new", "Solve"];
  const [action, label] = isRunning ? ["stop", "Stop"] : paused;
  return (
    <>
      <form class="solver" onSubmit={submitted(act)} onInvalidCapture={() => (showsOptions.value = true)}>
        <div class="row">
          <button
            class="primary"
            value={action}
            aria-disabled={action === "none"}
            formNoValidate={isRunning}
            onClick={ignoreSecondClick}
          >
            {label}
          </button>
          {(isRunning || found) && (
            <button value="new" onClick={ignoreSecondClick}>
              Start again
            </button>
          )}
          <button
            value="own"
            onClick={ignoreSecondClick}
            disabled={!hasOwnMaze(work.value)}
            title="The one that you dug in Play"
          >
            Start from my maze
          </button>
        </div>
        <NoticeAt spot={solverSpot} />
        <details
          open={showsOptions.value}
          onToggle={({ currentTarget }) => (showsOptions.value = currentTarget.open)}
        >
          <summary>{optionsInWords()}</summary>
          <fieldset class="fields" disabled={isRunning}>
            <NumberField label="Seed" name="seed" min={0} max={MOST_SEED} state={typed.seed} />
            <NumberField
              label="Passes"
              name="passes"
              min={0}
              max={1e6}
              placeholder="no limit"
              state={typed.passes}
            />
            <NumberField
              label="For the bound, %"
              name="share"
              min={0}
              max={100}
              placeholder="33"
              state={typed.share}
            />
          </fieldset>
        </details>
      </form>
      <section>
        <p role="status" aria-label="Solver" class={found?.proof === "optimal" ? "good" : ""}>
          {status(found, isRunning)}
        </p>
        {found && found.mazes.length > 0 && <Replay found={found} isRunning={isRunning} />}
        {found?.proof === "optimal" && <Optima />}
        {found?.outOfReach && <p class="hint">{sentence(found.outOfReach)}</p>}
        {found && found.mazes.length > 0 && <Figures found={found} />}
      </section>
      {found && found.mazes.length > 0 && <Review isRunning={isRunning} />}
    </>
  );
}

function status(found: Solution | undefined, isRunning: boolean): string {
  const best = found?.mazes.at(-1);
  if (best && found?.proof === "optimal")
    return `Proved optimal: no maze has more than ${leaves(best.leaves)}.`;
  if (isRunning) return "Solving…";
  if (found?.noMaze) return sentence(found.noMaze.reason);
  if (best) return `Stopped with ${leaves(best.leaves)}. There may be a better maze.`;
  return "The solver looks for better mazes, and proves a bound that none can pass. Where the two meet, the maze is the best.";
}

function Figures({ found }: { found: Solution }) {
  const [best, bound, spent] = [found.mazes.at(-1)?.leaves ?? 0, found.bounds.at(-1)?.bound, effort.value];
  return (
    <>
      <dl class="figures">
        <div>
          <dt>Leaves</dt>
          <dd>{best.toLocaleString("en")}</dd>
        </div>
        <div>
          <dt>Bound</dt>
          <dd>{bound?.toLocaleString("en") ?? "–"}</dd>
        </div>
        <div>
          <dt>Gap</dt>
          <dd>
            {bound === undefined
              ? "–"
              : `${((100 * (bound - best)) / (bound || 1)).toFixed(bound === best ? 0 : 2)}%`}
          </dd>
        </div>
      </dl>
      {bound !== undefined && <Plot found={found} />}
      <p class="hint" data-testid="effort">
        {found.seconds.toFixed(2)} s
        {spent &&
          `, seed ${spent.seed}, ${counted(spent.passes, "pass", "passes")}, ${Math.round(spent.memoryBytes / 2 ** 20)} MiB`}
      </p>
    </>
  );
}

function Replay({ found: { mazes }, isRunning }: { found: Solution; isRunning: boolean }) {
  const [number, maze] = [earlier.value ?? mazes.length - 1, solverMaze.value];
  return (
    <label class="field">
      Maze {number + 1} of {mazes.length}, with {leaves(maze?.leaves ?? 0)}
      <input
        type="range"
        min={0}
        max={mazes.length - 1}
        value={number}
        disabled={isRunning || mazes.length < 2}
        onInput={({ currentTarget }) => (earlier.value = currentTarget.valueAsNumber)}
      />
    </label>
  );
}

function Review({ isRunning }: { isRunning: boolean }) {
  const maze = solverMaze.value;
  const playOn = () => {
    if (maze) edit({ ...work.value, bushes: maze.bushes });
    view.value = "play";
  };
  return (
    <section>
      <div class="row">
        <Toggle label="Tree's edges" state={showsEdges} />
        <Toggle label="Losses" state={showsLosses} />
      </div>
      <NoticeAt spot={lossSpot} />
      {showsLosses.value && !lossSpot.notice.value && (
        <p class="hint" role="status">
          {losses.value
            ? lossesInWords(losses.value)
            : isRunning
              ? "The losses show once you stop."
              : "Working out the losses…"}
        </p>
      )}
      <div class="row">
        <button onClick={playOn}>Play on from this maze</button>
      </div>
    </section>
  );
}

function lossesInWords({ lost, isOptimal, darkest }: Losses): string {
  if (lost === 0)
    return isOptimal ? "No losses: no maze is better." : "No better maze was found, so nothing is shaded.";
  return `Red is where a better maze wins: ${lost} in all, and up to ${darkest.toPrecision(2)} leaves in 100 cells.`;
}
