import { useSignal } from "@preact/signals";
import { Swatch } from "../board/Board";
import type { Kind } from "../engine/protocol";
import { attempt } from "../state/notices";
import { ensureFits, generate } from "../state/opening";
import { edit, garden, work } from "../state/store";
import { drawTool } from "../state/tools";
import { resized } from "../state/work";
import { Choice, type Fields, MOST_SEED, NumberField, submitted } from "./fields";

/** The library's own limit. A size between the page's and this gets the command that takes it. */
const MOST_SIDE = 4096;

const KINDS: [Kind, string][] = [
  ["scattered", "Scattered"],
  ["rooms", "Rooms"],
  ["lanes", "Lanes"],
  ["diagonals", "Diagonals"],
];

export function DrawPanel() {
  const kind = useSignal<Kind>("scattered");
  const { rows, cols } = garden.value;
  const act = ({ number, button }: Fields) => {
    const size = { rows: number("rows") ?? rows, cols: number("cols") ?? cols };
    if (button === "generate") {
      const [rocks, pitch, seed] = [
        (number("rocks") ?? 0) / 100,
        number("pitch") ?? 0,
        number("seed") ?? Math.floor(Math.random() * 1e6),
      ];
      return generate({ kind: kind.value, ...size, rocks, pitch, seed });
    }
    return attempt("Cannot resize", () => {
      ensureFits(size, `nowruz generate ${size.rows} ${size.cols}`);
      edit(resized(work.value, size.rows, size.cols));
    });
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
      <form onSubmit={submitted(act)}>
        <h2>Size</h2>
        <div class="fields" key={`${rows} ${cols}`}>
          <NumberField label="Rows" name="rows" min={1} max={MOST_SIDE} initial={rows} />
          <NumberField label="Columns" name="cols" min={1} max={MOST_SIDE} initial={cols} />
          <button value="resize">Resize</button>
        </div>
        <h2>Generate at that size</h2>
        <Choice label="Kind" value={kind.value} options={KINDS} onChange={(it) => (kind.value = it)} />
        <div class="fields">
          {kind.value === "scattered" ? (
            <NumberField key="rocks" label="Rocks, %" name="rocks" min={0} max={100} initial={15} />
          ) : (
            <NumberField key="pitch" label="Pitch" name="pitch" min={2} max={MOST_SIDE} initial={6} />
          )}
          <NumberField label="Seed" name="seed" min={0} max={MOST_SEED} placeholder="any" />
          <button value="generate">Generate</button>
        </div>
      </form>
    </>
  );
}
