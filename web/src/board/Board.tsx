import { effect, signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { tool } from "../state/tools";
import { place } from "../ui/words";
import * as controls from "./controls";
import { boardSize, camera, cursor, fit, frame, zoom, ZOOM_STEP } from "./controls";
import { draw, SHAPES } from "./draw";
import { paintAt, type PaintName, scene } from "./scene";

const NAMES: Record<PaintName, string> = {
  rock: "rock",
  bush: "bush",
  path: "open",
  leaf: "leaf",
  kept: "kept open",
  cutOff: "cut off",
};

/** On a phone a garden of up to this side needs no buttons for zooming, and gets their room. */
const LARGEST_WITHOUT_ZOOM = 12;

const darkness = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkness.matches);
darkness.addEventListener("change", () => (isDark.value = darkness.matches));

export function Board() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const observer = new ResizeObserver(
      () => (boardSize.value = { width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return effect(() => {
      const parts = [scene.value, frame.value, camera.value, cursor.value] as const;
      void isDark.value;
      const request = requestAnimationFrame(() => draw(element, ...parts));
      return () => cancelAnimationFrame(request);
    });
  }, []);
  return (
    <section class="board" aria-label="Board">
      <div class="canvas">
        <canvas
          ref={canvas}
          class={tool.value === "move" ? "moving" : ""}
          tabIndex={0}
          role="application"
          aria-label={`Garden of ${frame.value.rows} rows and ${frame.value.cols} columns`}
          aria-describedby="keys"
          onPointerDown={controls.onPointerDown}
          onPointerMove={controls.onPointerMove}
          onPointerUp={controls.onPointerEnd}
          onPointerCancel={controls.onPointerEnd}
          onContextMenu={(event) => event.preventDefault()}
          onWheel={controls.onWheel}
          onKeyDown={controls.onKeyDown}
          onFocus={({ currentTarget }) =>
            currentTarget.matches(":focus-visible") && (cursor.value = controls.placeForKeys())
          }
          onBlur={controls.endKeyStroke}
        />
        <CursorNews />
        <p id="keys">
          Arrows move, with Ctrl by ten. Space changes a cell, and Shift with an arrow paints. +, − and 0
          zoom.
        </p>
      </div>
      <footer class={Math.max(frame.value.rows, frame.value.cols) <= LARGEST_WITHOUT_ZOOM ? "small" : ""}>
        <ul class="legend" aria-label="Legend">
          {Object.entries(NAMES).map(([paint, name]) => (
            <li key={paint}>
              <Swatch paint={paint as PaintName} />
              {name}
            </li>
          ))}
        </ul>
        <div class="row">
          <button aria-label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)}>
            −
          </button>
          <button aria-label="Zoom in" onClick={() => zoom(ZOOM_STEP)}>
            +
          </button>
          <button onClick={fit}>Fit</button>
        </div>
      </footer>
    </section>
  );
}

export function Swatch({ paint }: { paint: PaintName }) {
  return (
    <svg class="swatch" viewBox="0 0 10 10" aria-hidden="true">
      <rect width="10" height="10" fill={`var(--${paint})`} />
      <path d={SHAPES[paint]} fill={`var(--on-${paint})`} />
    </svg>
  );
}

function CursorNews() {
  const at = cursor.value;
  const paint = at && paintAt(scene.value, at.row, at.col);
  return (
    <output class="hidden" aria-label="Cursor">
      {paint && `${place(at)}: ${NAMES[paint]}`}
    </output>
  );
}
