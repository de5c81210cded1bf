// The messages between the page and a worker: each request gets one reply, in order. The compiled module may come
// at any point, and the replies wait for it.

import type * as wasm from "../../generated/nowruz_engine";

export type * from "../../generated/nowruz_engine";

export interface Calls extends Pick<
  typeof wasm,
  "certificate" | "check" | "generate" | "hint" | "inspect" | "losses" | "open" | "puzzle" | "write"
> {
  /** Gives the worker a new run. */
  begin: (...parameters: ConstructorParameters<typeof wasm.Solver>) => void;
  advance: (...parameters: Parameters<wasm.Solver["advance"]>) => wasm.Progress & { memoryBytes: number };
  /** Gives the worker the optimal mazes, and returns the digits of their count unless that is out of reach. */
  count: (...parameters: Parameters<typeof wasm.Optima.of>) => string | undefined;
  another: wasm.Optima["other_than"];
}

export interface Request {
  name: keyof Calls;
  parameters: unknown[];
}

export type Reply =
  | { kind: "result"; value: unknown }
  /** The library refused the input, and says why. */
  | { kind: "refusal"; message: string }
  /** The worker cannot go on. */
  | { kind: "crash"; cause: string };
