import { computed, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Swatch } from "../board/Board";
import type { Kind } from "../engine/protocol";
import { Spot, workInView } from "../state/notices";
import { ensureFits, generate, recipeSpot } from "../state/opening";
import { edit, garden, work } from "../state/store";
import { drawTool } from "../state/tools";
import { resized } from "../state/work";
import { Choice, type Fields, MOST_SEED, NumberField, submitted, Toggle } from "./fields";
import { NoticeAt } from "./Notice";

/** The library's own limit. A size between the page's and this gets the command that takes it. */
const MOST_SIDE = 4096;

const KINDS: [Kind, string][] = [
  ["scattered", "Scattered"],
  ["rooms", "Rooms"],
  ["lanes", "Lanes"],
  ["diagonals", "Diagonals"],
];

const kind = signal<Kind>("scattered");
const isUnique = signal(false);
const typed = {
  rows: signal(""),
  cols: signal(""),
  rocks: signal("15"),
  pitch: signal("6"),
  seed: signal(""),
};
const typedSize = () => ({ rows: Number(typed.rows.value), cols: Number(typed.cols.value) });
const sizeSpot = new Spot(() => [...workInView(), typed.rows.value, typed.cols.value]);

computed(() => `${garden.value.rows} ${garden.value.cols}`).subscribe(() => {
  [typed.rows.value, typed.cols.value] = [String(garden.value.rows), String(garden.value.cols)];
});

export function DrawPanel() {
  const sizeForm = useRef<HTMLFormElement>(null);
  const resize = () =>
    sizeSpot.attempt("Cannot resize", () => {
      const size = typedSize();
      ensureFits(size, `nowruz generate ${size.rows} ${size.cols}`);
      edit(resized(work.value, size.rows, size.cols));
    });
  const make = ({ number }: Fields) => {
    const [rocks, pitch] = [(number("rocks") ?? 0) / 100, number("pitch") ?? 0];
    const seed = number("seed") ?? Math.floor(Math.random() * 1e6);
    return (
      sizeForm.current?.reportValidity() &&
      generate({ kind: kind.value, ...typedSize(), rocks, pitch, seed, unique: isUnique.value })
    );
  };
  return (
    <>
      <section>
        <h2>Paint</h2>
        <Choice
          label="Tool"
          value={drawTool.value}
          onChange={(tool) => (drawTool.value = tool)}
          options={[
            [
              "rock",
              <>
                <Swatch paint="rock" />
                Rock
              </>,
            ],
            [
              "kept",
              <>
                <Swatch paint="kept" />
                Kept
              </>,
            ],
            ["free", "Erase"],
            ["move", "Move"],
          ]}
        />
        <p class="hint">Drag on the board. A kept cell, such as an entrance, stays open in every maze.</p>
      </section>
      <form ref={sizeForm} onSubmit={submitted(resize)}>
        <h2>Size</h2>
        <div class="fields">
          <NumberField label="Rows" name="rows" min={1} max={MOST_SIDE} state={typed.rows} />
          <NumberField label="Columns" name="cols" min={1} max={MOST_SIDE} state={typed.cols} />
          <button>Resize</button>
        </div>
        <NoticeAt spot={sizeSpot} />
      </form>
      <form onSubmit={submitted(make)}>
        <h2>Generate at that size</h2>
        <Choice label="Kind" value={kind.value} options={KINDS} onChange={(it) => (kind.value = it)} />
        <div class="fields">
          {kind.value === "scattered" ? (
            <NumberField key="rocks" label="Rocks, %" name="rocks" min={0} max={100} state={typed.rocks} />
          ) : (
            <NumberField key="pitch" label="Pitch" name="pitch" min={2} max={MOST_SIDE} state={typed.pitch} />
          )}
          <NumberField
            label="Seed"
            name="seed"
            min={0}
            max={MOST_SEED}
            placeholder="any"
            state={typed.seed}
          />
          <button>Generate</button>
        </div>
        <Toggle label="Add rocks until just one maze is best" state={isUnique} />
        <NoticeAt spot={recipeSpot} />
      </form>
    </>
  );
}
