import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ImportOptions } from "../engine/protocol";
import { messageOf } from "../state/notices";
import { openFile, opening } from "../state/opening";
import { type Fields, NumberField, submitted } from "./fields";
import { sentence } from "./words";

const LISTS = [
  ["rock", "Rock symbols", "#"],
  ["free", "Free symbols", "-1"],
  ["keep", "Kept symbols", "S,E"],
] as const;

function optionsIn({ text, number }: Fields): ImportOptions {
  const list = (name: string) => (text(name) === "" ? [] : text(name).split(","));
  const places = [...text("keepAt").matchAll(/(\d+),(\d+)/g)];
  return {
    invert: text("invert") !== "",
    cell: number("cell"),
    threshold: number("threshold"),
    rock: list("rock"),
    free: list("free"),
    keep: list("keep"),
    labels: text("labels") || undefined,
    keepAt: places.map(([, row, col]) => [Number(row) - 1, Number(col) - 1]),
  };
}

export function OpenDialog({ file, error }: { file?: File; error?: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  // Once they are in view they stay, since they apply to the next file too.
  const showsOptions = useSignal(false);
  useEffect(() => void (showsOptions.value ||= error !== undefined), [error]);
  const open = async (fields: Fields) => {
    try {
      await openFile(file ?? new File([fields.text("text")], "Typed text"), optionsIn(fields));
      dialog.current?.close();
    } catch (error) {
      opening.value = { file, error: messageOf(error) };
    }
  };
  return (
    <dialog ref={dialog} aria-labelledby="open-title" onClose={() => (opening.value = undefined)}>
      <form onSubmit={submitted(open)}>
        <h2 id="open-title">Open a garden, a map, a table or a picture</h2>
        <label class="field">
          File
          <input
            type="file"
            onChange={({ currentTarget }) => (opening.value = { file: currentTarget.files?.[0] })}
          />
        </label>
        {file ? (
          <p class="row">
            <b>{file.name}</b>
            <button type="button" onClick={() => (opening.value = {})}>
              Type text instead
            </button>
          </p>
        ) : (
          <label class="field">
            Or its text
            <textarea
              onInput={() => error && (opening.value = {})}
              name="text"
              rows={6}
              spellcheck={false}
              placeholder={"3 4\n..#.\no...\n.#.."}
            />
          </label>
        )}
        {error && (
          <p role="alert" class="notice error">
            {sentence(error)}
          </p>
        )}
        {!showsOptions.value && (
          <button type="button" class="link" onClick={() => (showsOptions.value = true)}>
            Options for maps, tables and pictures
          </button>
        )}
        <fieldset hidden={!showsOptions.value}>
          <legend>Options for maps, tables and pictures</legend>
          <p class="hint">
            Part symbols by commas. If you name only rocks or only free cells, all else is of the other kind.
            A picture's symbols are its colours, such as #ff0000 and transparent.
          </p>
          <div class="fields">
            {LISTS.map(([name, label, example]) => (
              <label key={name} class="field">
                {label}
                <input type="text" name={name} placeholder={example} />
              </label>
            ))}
            <label class="field">
              Keep at row,column
              <input
                type="text"
                name="keepAt"
                placeholder="1,5 9,12"
                pattern=" *([1-9]\d{0,3},[1-9]\d{0,3}( +|$))*"
              />
            </label>
            <label class="field">
              Labels of a table
              <select name="labels">
                <option value="">As it shows</option>
                <option value="none">None</option>
                <option value="top">First row</option>
                <option value="left">First column</option>
                <option value="both">Both</option>
              </select>
            </label>
            <NumberField label="Pixels in a cell" name="cell" min={1} max={8192} placeholder="1" />
            <NumberField label="Rock below grey" name="threshold" min={0} max={255} placeholder="128" />
          </div>
          <label class="toggle">
            <input type="checkbox" name="invert" />
            Swap rocks and free cells
          </label>
        </fieldset>
        <div class="row end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class="primary">Open</button>
        </div>
      </form>
    </dialog>
  );
}
