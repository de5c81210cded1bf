import { useEffect } from "preact/hooks";
import { Board } from "../board/Board";
import { EXAMPLES } from "../state/examples";
import { isUnsaved, notice } from "../state/notices";
import { opening } from "../state/opening";
import { history, redo, undo, type View, view, VIEWS } from "../state/store";
import { DrawPanel } from "./DrawPanel";
import { Choice } from "./fields";
import { OpenDialog } from "./OpenDialog";
import { PlayPanel } from "./PlayPanel";
import { listenToShortcuts } from "./shortcuts";
import { SolvePanel } from "./SolvePanel";
import { TakePanel } from "./TakePanel";
import { Worksheet } from "./Worksheet";

const PANELS = {
  draw: ["Draw", DrawPanel],
  play: ["Play", PlayPanel],
  solve: ["Solve", SolvePanel],
  take: ["Take away", TakePanel],
} as const satisfies Record<View, unknown>;

export function App() {
  useEffect(listenToShortcuts, []);
  const [title, Panel] = PANELS[view.value];
  return (
    <>
      <main>
        <header>
          <h1>Nowruz</h1>
          <p>
            Plant bushes until the open cells form one tree: all joined, with no cycle. Score a <b>leaf</b>{" "}
            for each open cell that has just one open neighbour.
          </p>
        </header>
        <nav>
          <Choice
            label="View"
            value={view.value}
            options={VIEWS.map((it) => [it, PANELS[it][0]])}
            onChange={(it) => (view.value = it)}
          />
          <UndoButtons />
        </nav>
        <section class="examples" aria-label="Other gardens">
          <button onClick={() => (opening.value = {})}>Open a file…</button>
          <span class="hint">Examples:</span>
          {Object.entries(EXAMPLES).map(([name, open]) => (
            <button key={name} onClick={() => void open()}>
              {name}
            </button>
          ))}
        </section>
        <Board />
        <aside aria-label={title}>
          <NoticeBox />
          {isUnsaved.value && (
            <p role="alert" class="notice error">
              The browser's storage is full or blocked. Your work is still here, but download it before you
              leave.
            </p>
          )}
          <Panel />
        </aside>
      </main>
      {opening.value && <OpenDialog {...opening.value} />}
      <Worksheet />
    </>
  );
}

/** They are never `disabled`, which would take the keyboard's focus from them. */
function UndoButtons() {
  const { past, future } = history.value;
  return (
    <div class="row">
      <button aria-disabled={past.length === 0} onClick={undo}>
        Undo
      </button>
      <button aria-disabled={future.length === 0} onClick={redo}>
        Redo
      </button>
    </div>
  );
}

function NoticeBox() {
  const shown = notice.value;
  return (
    <div role="alert" class={shown ? `notice ${shown.kind}` : "hidden"}>
      {shown && (
        <>
          <div>
            {shown.lines.map((line, number) => (
              <p key={number}>{line}</p>
            ))}
          </div>
          <button aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
            ×
          </button>
        </>
      )}
    </div>
  );
}
