import type { Losses } from "../engine/protocol";
import { earlier, losses, showsEdges, showsLosses, solverMaze } from "../state/shown";
import type { Solution } from "../state/solution";
import { effort, goOn, solve, stop, running } from "../state/solving";
import { edit, solution, view, work } from "../state/store";
import { type Fields, MOST_SEED, NumberField, submitted, Toggle } from "./fields";
import { Plot } from "./Plot";
import { counted, leaves, sentence } from "./words";

function act({ number, button }: Fields) {
  const percent = number("share");
  const limits = {
    seed: number("seed") ?? 0,
    passes: number("passes"),
    boundShare: percent && percent / 100,
  };
  if (button === "stop") stop();
  else if (button === "go on") goOn(limits);
  else if (button !== "none") solve(limits, button === "own" ? work.value.bushes : undefined);
}

export function SolvePanel() {
  const [found, isRunning] = [solution.value, running.value !== undefined];
  const paused = found?.proof ? ["none", "Solved"] : found ? ["go on", "Go on"] : ["new", "Solve"];
  const [action, label] = isRunning ? ["stop", "Stop"] : paused;
  return (
    <>
      <form onSubmit={submitted(act)}>
        <div class="row">
          <button class="primary" value={action} aria-disabled={action === "none"} formNoValidate={isRunning}>
            {label}
          </button>
          {(isRunning || found) && <button value="new">Start again</button>}
          <button
            value="own"
            disabled={!work.value.bushes.includes(1)}
            title="The one that you planted in Play"
          >
            Start from my maze
          </button>
        </div>
        <details>
          <summary>Options</summary>
          <div class="fields">
            <NumberField label="Seed" name="seed" min={0} max={MOST_SEED} initial={0} />
            <NumberField label="Passes" name="passes" min={0} max={1e6} placeholder="no limit" />
            <NumberField label="For the bound, %" name="share" min={0} max={100} placeholder="33" />
          </div>
        </details>
      </form>
      <section>
        <p role="status" aria-label="Solver" class={found?.proof === "optimal" ? "good" : ""}>
          {status(found, isRunning)}
        </p>
        {found && found.mazes.length > 0 && <Figures found={found} />}
      </section>
      {found && found.mazes.length > 0 && <Review found={found} isRunning={isRunning} />}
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
  const [best, bound, spent] = [
    found.mazes.at(-1)?.leaves ?? 0,
    found.bounds.at(-1)?.bound ?? 0,
    effort.value,
  ];
  return (
    <>
      <dl class="figures">
        <div>
          <dt>Leaves</dt>
          <dd>{best.toLocaleString("en")}</dd>
        </div>
        <div>
          <dt>Bound</dt>
          <dd>{bound.toLocaleString("en")}</dd>
        </div>
        <div>
          <dt>Gap</dt>
          <dd>{((100 * (bound - best)) / (bound || 1)).toFixed(bound === best ? 0 : 2)}%</dd>
        </div>
      </dl>
      <Plot found={found} />
      <p class="hint" data-testid="effort">
        {found.seconds.toFixed(2)} s
        {spent &&
          `, ${counted(spent.passes, "pass", "passes")}, ${Math.round(spent.memoryBytes / 2 ** 20)} MiB`}
      </p>
    </>
  );
}

function Review({ found: { mazes }, isRunning }: { found: Solution; isRunning: boolean }) {
  const [number, maze] = [earlier.value ?? mazes.length - 1, solverMaze.value];
  const playOn = () => {
    if (maze) edit({ ...work.value, bushes: maze.bushes });
    view.value = "play";
  };
  return (
    <section>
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
      <div class="row">
        <Toggle label="Tree's edges" state={showsEdges} />
        <Toggle label="Losses" state={showsLosses} />
      </div>
      {showsLosses.value && (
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
  if (lost === 0) return isOptimal ? "No losses: no maze is better." : "No better maze was found, so nothing is shaded.";
  return `Red is where a better maze wins: ${lost} in all, and up to ${darkest.toPrecision(2)} leaves in 100 cells.`;
}
