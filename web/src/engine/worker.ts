// The only code that touches WebAssembly.

import load, { check, generate, inspect, losses, open, Solver, write } from "../../generated/nowruz_engine";
import type { Calls, Reply, Request } from "./protocol";

const ready = load().then(({ memory }): Calls => {
  let solver: Solver | undefined;
  return {
    check,
    generate,
    inspect,
    losses,
    open,
    write,
    begin(...parameters) {
      solver?.free();
      solver = new Solver(...parameters);
    },
    advance(...parameters) {
      if (!solver) throw new Error("no run has begun");
      return { ...solver.advance(...parameters), memoryBytes: memory.buffer.byteLength };
    },
  };
});

function answer(calls: Calls, { name, parameters }: Request): Reply {
  try {
    return { kind: "result", value: (calls[name] as (...parameters: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    // A trap, as when the memory runs out, is an error of another class.
    const isRefusal = error instanceof Error && error.constructor === Error;
    return isRefusal ? { kind: "refusal", message: error.message } : { kind: "crash" };
  }
}

onmessage = ({ data }: MessageEvent<Request>) => {
  void ready
    .then(
      (calls) => answer(calls, data),
      (): Reply => ({ kind: "crash" }),
    )
    .then((reply) => postMessage(reply));
};
