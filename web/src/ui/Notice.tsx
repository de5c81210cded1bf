import { useEffect, useRef } from "preact/hooks";
import type { Spot } from "../state/notices";
import { trouble } from "../state/saving";

/** Scrolls the element into view whenever there is other news in it. */
export function useInView<Box extends HTMLElement>(news: unknown) {
  const box = useRef<Box>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [news]);
  return box;
}

export function NoticeAt({ spot: { notice } }: { spot: Spot }) {
  const box = useInView<HTMLDivElement>(notice.value);
  if (!notice.value) return null;
  return (
    <div ref={box} role="alert" class={`notice ${notice.value.kind}`}>
      <div>
        {notice.value.lines.map((line, number) => (
          <p key={number}>{line}</p>
        ))}
      </div>
      <button type="button" aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
        ×
      </button>
    </div>
  );
}

export function SavingTrouble() {
  if (!trouble.value) return null;
  const cause = trouble.value === "refuses" ? "is full or blocked" : "does not answer";
  return (
    <p role="alert" class="notice error">
      The page cannot save: the browser's storage {cause}. Your work is still here, but download it from My
      gardens before you leave.
    </p>
  );
}
