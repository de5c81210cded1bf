import { useEffect, useRef } from "preact/hooks";
import { Board } from "../board/Board";
import { EXAMPLES, openExample } from "../state/examples";
import { showsGardens } from "../state/gardens";
import { opening, openingSpot } from "../state/opening";
import { savingSpot } from "../state/saving";
import { doc, history, opened, redo, undo, type View, view, VIEWS, work } from "../state/store";
import { DrawPanel } from "./DrawPanel";
import { Choice } from "./fields";
import { GardensDialog } from "./GardensDialog";
import { NoticeAt, SavingTrouble } from "./Notice";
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
  const [panel, shown, { bushes }] = [useRef<HTMLElement>(null), opened.value, work.value];
  // A move or a new puzzle brings the count and the verdict back into view.
  useEffect(() => void (view.peek() === "play" && panel.current?.scrollTo(0, 0)), [shown, bushes]);
  useEffect(() => panel.current?.scrollTo(0, 0), [title]);
  return (
    <>
      <main>
        <header>
          <h1>Nowruz</h1>
          <p>
            Dig a maze with as many <b>leaves</b>, or dead ends, as you can. All paths must join up, with no
            loop.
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
        <section class="gardens" aria-label="Gardens">
          <div class="examples">
            <button onClick={() => (showsGardens.value = true)}>My gardens</button>
            <button onClick={() => (opening.value = {})}>Open a file…</button>
            <span class="hint">Examples:</span>
            {[...EXAMPLES.keys()].map((name) => (
              <button key={name} onClick={() => void openExample(name)}>
                {name}
              </button>
            ))}
          </div>
          {!showsGardens.value && <NoticeAt spot={openingSpot} />}
          <NoticeAt spot={savingSpot} />
          <SavingTrouble />
        </section>
        <GardenName />
        <Board />
        <aside ref={panel} aria-label={title}>
          <Panel />
        </aside>
      </main>
      {opening.value && <OpenDialog {...opening.value} />}
      {showsGardens.value && <GardensDialog />}
      <Worksheet />
    </>
  );
}

/** They are never `disabled`, which would take the keyboard's focus from them. */
function UndoButtons() {
  const { past, future } = history.value;
  return (
    <div class="row">
      <button aria-disabled={past.length === 0} aria-label="Undo" onClick={undo}>
        ↶<span> Undo</span>
      </button>
      <button aria-disabled={future.length === 0} aria-label="Redo" onClick={redo}>
        ↷<span> Redo</span>
      </button>
    </div>
  );
}

function GardenName() {
  return (
    <b class="name" data-testid="name">
      {doc.value.name}
    </b>
  );
}
