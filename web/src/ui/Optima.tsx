import { optima, optimaSpot, showAnother } from "../state/optima";
import { NoticeAt } from "./Notice";

/** A longer count is rounded, so that it fits the panel. */
const MOST_DIGITS = 18;

export function Optima() {
  const count = optima.value;
  return (
    <>
      {(count !== undefined || !optimaSpot.notice.value) && (
        <p role="status" aria-label="Optimal mazes">
          <InWords count={count} />
        </p>
      )}
      {typeof count === "bigint" && count > 1n && (
        <div class="row">
          <button onClick={showAnother}>Another optimal maze</button>
        </div>
      )}
      <NoticeAt spot={optimaSpot} />
    </>
  );
}

function InWords({ count }: { count: typeof optima.value }) {
  if (count === undefined) return <>Counting the optimal mazes…</>;
  if (count === "out of reach") return <>This garden is too big to count its optimal mazes here.</>;
  // A garden of rocks alone has only the maze with no open cell, which a count leaves out.
  if (count <= 1n) return <>It is the only optimal maze.</>;
  const digits = String(count);
  if (digits.length <= MOST_DIGITS) return <>There are {count.toLocaleString("en")} optimal mazes.</>;
  return (
    <>
      There are about {Number(`${digits.charAt(0)}.${digits.slice(1, 9)}`).toFixed(2)} × 10
      <sup>{digits.length - 1}</sup> optimal mazes.
    </>
  );
}
