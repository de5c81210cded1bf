// The list of My gardens.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { drawThumbnail } from "../board/thumbnail";
import { quickEngine } from "../engine/engine";
import { zipOf } from "../state/archive";
import { bestOf, type Doc, LONGEST_NAME } from "../state/doc";
import { download } from "../state/files";
import * as gardens from "../state/gardens";
import { shelf, showsGardens } from "../state/gardens";
import { Spot } from "../state/notices";
import { openingSpot } from "../state/opening";
import { doc, view } from "../state/store";
import { hasOwnMaze, type Work } from "../state/work";
import { submitted } from "./fields";
import { NoticeAt, SavingTrouble } from "./Notice";
import { counted, leaves } from "./words";

const spot = new Spot(() => [showsGardens.value]);
const close = () => (showsGardens.value = false);

function startBlank() {
  void gardens.addBlankGarden().then(() => ((view.value = "draw"), close()));
}

function downloadAll() {
  void spot.attempt("Cannot write the zip", async () =>
    download("gardens.zip", await zipOf((await gardens.refresh()).gardens)),
  );
}

export function GardensDialog() {
  const [dialog, isLoaded] = [useRef<HTMLDialogElement>(null), useSignal(false)];
  useEffect(() => {
    const element = dialog.current;
    element?.showModal();
    void gardens.refresh().then(() => (isLoaded.value = true));
    return () => element?.close();
  }, []);
  const { gardens: all, unreadable } = shelf.value;
  return (
    <dialog ref={dialog} class="shelf" aria-labelledby="shelf-title" onClose={close}>
      <div class="row">
        <h2 id="shelf-title">My gardens</h2>
        <button onClick={startBlank}>New blank garden</button>
        <button disabled={all.length === 0} onClick={downloadAll}>
          Download all
        </button>
        <button onClick={close}>Close</button>
      </div>
      <NoticeAt spot={spot} />
      <NoticeAt spot={openingSpot} />
      <SavingTrouble />
      {unreadable > 0 && (
        <p class="notice warning">
          {counted(unreadable, "stored record")} cannot be read in full: damaged, or from a newer version of
          this page. Nothing of that is deleted.
        </p>
      )}
      {isLoaded.value ? (
        <ul>
          {all.map((garden) => (
            <Entry key={garden.id} garden={garden} />
          ))}
        </ul>
      ) : (
        <p>Looking for your gardens…</p>
      )}
      <p class="hint">
        {isLoaded.value && all.length === 0 && "Each garden that you open or change will be here. "}
        They are stored in this browser alone, which may clear them. Keep a download of those that matter.
      </p>
    </dialog>
  );
}

function Entry({ garden }: { garden: Doc }) {
  const { id, name, history } = garden;
  const [mode, canvas] = [useSignal<"rename" | "delete" | undefined>(), useRef<HTMLCanvasElement>(null)];
  const work = history.present;
  useEffect(() => void (canvas.current && drawThumbnail(canvas.current, work)), [work]);
  const open = () =>
    spot.attempt("Cannot open the garden", async () => {
      if (!(await gardens.openGarden(id))) throw new Error("it is no longer in the storage");
      close();
    });
  const rename = submitted(async ({ text }) => {
    await gardens.renameGarden(id, text("name").trim());
    mode.value = undefined;
  });
  const cancel = (
    <button type="button" onClick={() => (mode.value = undefined)}>
      Cancel
    </button>
  );
  return (
    <li aria-label={name} aria-current={id === doc.value.id}>
      <canvas ref={canvas} class="thumbnail" aria-hidden="true" />
      <div class="about">
        <b>{name}</b>
        <Facts work={work} record={bestOf(garden)?.leaves} />
      </div>
      {mode.value === "rename" ? (
        <form onSubmit={rename}>
          <div class="row">
            <label class="field">
              <span class="hidden">Name</span>
              <input
                type="text"
                name="name"
                defaultValue={name}
                maxLength={LONGEST_NAME}
                required
                pattern=".*\S.*"
                ref={focus}
              />
            </label>
            <button class="primary">Save</button>
            {cancel}
          </div>
        </form>
      ) : mode.value === "delete" ? (
        <div key="delete" class="row">
          <button ref={focus} onClick={({ detail }) => detail < 2 && void gardens.deleteGarden(id)}>
            Delete for good
          </button>
          {cancel}
        </div>
      ) : (
        <div class="row">
          <button onClick={() => void open()}>Open</button>
          <button onClick={() => (mode.value = "rename")}>Rename</button>
          <button onClick={() => void gardens.copyGarden(id)}>Copy</button>
          <button onClick={() => (mode.value = "delete")}>Delete</button>
        </div>
      )}
    </li>
  );
}

function focus(element: HTMLElement | null) {
  element?.focus();
}

function Facts({ work, record }: { work: Work; record: number | undefined }) {
  const { garden, bushes, solution } = work;
  const own = useSignal<string | undefined>();
  useEffect(() => {
    if (record) return void (own.value = `mine: ${leaves(record)}`);
    if (!hasOwnMaze({ garden, bushes })) return void (own.value = undefined);
    quickEngine.call("inspect", garden, bushes, new Uint32Array()).then(
      (it) => (own.value = it.leaves === undefined ? "mine: not valid yet" : `mine: ${leaves(it.leaves)}`),
      () => undefined,
    );
  }, [garden, bushes, record]);
  const best = solution?.mazes.at(-1);
  const solved =
    solution?.proof === "impossible"
      ? "no maze is possible"
      : best && `solver: ${leaves(best.leaves)}${solution?.proof ? ", optimal" : ""}`;
  return (
    <p class="hint">{[`${garden.rows} × ${garden.cols}`, own.value, solved].filter(Boolean).join(" · ")}</p>
  );
}
