// A garden or a maze for paper. It is all black and white, so that a copier loses nothing.

import { PAINTS, type PaintName } from "../board/scene";
import { labelled } from "../board/ruler";
import type { Garden } from "../engine/protocol";

/** SVG paths in a square of 10. A rock's is filled, and the others are lines. */
const MARKS = {
  rock: "h10v10h-10z",
  bush: "m2 2 6 6m0-6-6 6",
  leaf: "m2.5 5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  kept: "m2.5 2.5h5v5h-5z",
} satisfies Partial<Record<PaintName, string>>;

const MEANINGS = { rock: "rock", bush: "bush", leaf: "leaf", kept: "must stay open" };

type Marked = keyof typeof MARKS;

/** `paints` has the codes of `PAINTS`. Under it stands what its marks mean. */
export function Sheet({
  garden: { rows, cols },
  paints,
  label,
}: {
  garden: Garden;
  paints: Uint8Array;
  label: string;
}) {
  const marked = (Object.keys(MARKS) as Marked[]).filter((paint) => paints.includes(PAINTS.indexOf(paint)));
  const corners = (paint: Marked) =>
    Array.from(paints.keys())
      .filter((cell) => paints[cell] === PAINTS.indexOf(paint))
      .map((cell) => `M${10 * (cell % cols)} ${10 * Math.floor(cell / cols)}`);
  const lines = [
    ...Array.from({ length: rows + 1 }, (_, row) => `M0 ${10 * row}h${10 * cols}`),
    ...Array.from({ length: cols + 1 }, (_, col) => `M${10 * col} 0v${10 * rows}`),
  ];
  const size = Math.max(rows, cols) / 3.5 + 1;
  const numbers = (count: number) => labelled(count, size / 5);
  return (
    <figure>
      <svg
        role="img"
        aria-label={label}
        viewBox={`${-2 * size} ${-2 * size} ${10 * cols + 2 * size + 1} ${10 * rows + 2 * size + 1}`}
      >
        <path d={lines.join("")} stroke="black" stroke-width={size / 16} />
        {marked.map((paint) => (
          <Marks key={paint} paint={paint} corners={corners(paint)} />
        ))}
        <g font-size={size} text-anchor="middle" dominant-baseline="central">
          {numbers(rows).map((row) => (
            <text key={`row ${row}`} x={-size} y={10 * row - 5}>
              {row}
            </text>
          ))}
          {numbers(cols).map((col) => (
            <text key={col} x={10 * col - 5} y={-size}>
              {col}
            </text>
          ))}
        </g>
      </svg>
      <figcaption>
        {marked.map((paint) => (
          <span key={paint}>
            <svg viewBox="0 0 10 10" aria-hidden="true">
              <Marks paint={paint} corners={["M0 0"]} />
            </svg>
            {MEANINGS[paint]}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

function Marks({ paint, corners }: { paint: Marked; corners: string[] }) {
  const d = corners.map((corner) => corner + MARKS[paint]).join("");
  return paint === "rock" ? <path d={d} /> : <path d={d} fill="none" stroke="black" stroke-width="0.8" />;
}
