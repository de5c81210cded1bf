// The board's camera and cursor, and how pointers and keys move them.

import { computed, signal } from "@preact/signals";
import type { Place } from "../engine/protocol";
import { garden, opened } from "../state/store";
import { beginStroke, type Stroke } from "../state/tools";
import { type Camera, fitted, type Frame, moved, placeAt, type Point, showing, wholeCells } from "./camera";

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const LONG_STEP = 10;
export const ZOOM_STEP = 1.5;

export const boardSize = signal({ width: 0, height: 0 });
const [rows, cols] = [computed(() => garden.value.rows), computed(() => garden.value.cols)];
export const frame = computed((): Frame => ({ rows: rows.value, cols: cols.value, ...boardSize.value }));

/** Until the user zooms or pans, the whole garden is shown. */
const chosenCamera = signal<Camera | undefined>();
export const camera = computed(() => chosenCamera.value ?? fitted(frame.value));
export const cursor = signal<Place | undefined>();

/** The stroke that Space began, which Shift and the arrows go on with. */
let keyStroke: Stroke | undefined;

/** The cell of the last press, from which the keys go on. */
let pressed: Place | undefined;

const startAfresh = () => (chosenCamera.value = cursor.value = pressed = keyStroke = undefined);
computed(() => `${rows.value} ${cols.value}`).subscribe(startAfresh);
opened.subscribe(startAfresh);
boardSize.subscribe(() => chosenCamera.peek() && zoom(1));

export function fit() {
  chosenCamera.value = undefined;
}

function move(from: Point, to: Point, factor = 1) {
  chosenCamera.value = moved(camera.value, frame.value, from, to, factor);
}

/** Around the cursor, or else the middle. */
export function zoom(factor: number) {
  const [{ x, y, scale }, { width, height }, at] = [camera.value, frame.value, cursor.value];
  const pivot = at
    ? { x: x + (at.col + 0.5) * scale, y: y + (at.row + 0.5) * scale }
    : { x: width / 2, y: height / 2 };
  move(pivot, pivot, factor);
}

export function pointOut(place: Place) {
  cursor.value = place;
  chosenCamera.value = showing(camera.value, frame.value, place);
}

/** Where the keys start: at the cursor or the last press if that is in view, and else at the first cell that is. */
export function placeForKeys(): Place {
  const { first, last } = wholeCells(camera.value, frame.value);
  const isInView = ({ row, col }: Place) =>
    row >= first.row && row <= last.row && col >= first.col && col <= last.col;
  return [cursor.value, pressed].find((at) => at && isInView(at)) ?? first;
}

const pointers = new Map<number, Point>();
let stroke: Stroke | undefined;

const pointOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });

export function onPointerDown(event: PointerEvent) {
  (event.target as Element).setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
  stroke?.cancel();
  stroke = keyStroke = cursor.value = undefined;
  pressed = placeAt(camera.value, pointOf(event));
  if (pointers.size === 1 && event.button === 0) stroke = beginStroke(pressed);
}

export function onPointerMove(event: PointerEvent) {
  const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
  if (!from) return;
  pointers.set(event.pointerId, to);
  const other = [...pointers.values()].find((point) => point !== to);
  if (stroke) stroke.reach(placeAt(camera.value, to));
  else if (!other) move(from, to);
  else {
    const middle = ({ x, y }: Point) => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    const span = ({ x, y }: Point) => Math.max(1, Math.hypot(x - other.x, y - other.y));
    move(middle(from), middle(to), span(to) / span(from));
  }
}

export function onPointerEnd(event: PointerEvent) {
  pointers.delete(event.pointerId);
  if (event.type === "pointerup") stroke?.release();
  stroke = undefined;
}

export function onWheel(event: WheelEvent) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 32 * event.deltaY;
  // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
  move(pointOf(event), pointOf(event), ZOOM_STEP ** (-pixels / (event.ctrlKey ? 40 : 200)));
}

export function onKeyDown(event: KeyboardEvent) {
  const [at, arrow] = [placeForKeys(), ARROWS[event.key]];
  if (at !== cursor.value) endKeyStroke();
  if (arrow) {
    const step = event.ctrlKey || event.metaKey ? LONG_STEP : 1;
    const within = (index: number, count: number) => Math.min(Math.max(index, 0), count - 1);
    const next = {
      row: within(at.row + step * arrow[0], rows.value),
      col: within(at.col + step * arrow[1], cols.value),
    };
    keyStroke = event.shiftKey ? (keyStroke ?? beginStroke(at)) : undefined;
    keyStroke?.reach(next);
    pointOut(next);
  } else if (event.ctrlKey || event.metaKey || event.altKey) return endKeyStroke();
  else if (event.key === " " || event.key === "Enter") {
    keyStroke = beginStroke(at);
    keyStroke?.release();
    pointOut(at);
  } else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else if (event.key === "0") fit();
  else return;
  event.preventDefault();
}

export function endKeyStroke() {
  keyStroke = undefined;
}
