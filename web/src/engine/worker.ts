// The only code that touches WebAssembly.

import load, {
  certificate,
  check,
  generate,
  hint,
  inspect,
  losses,
  open,
  Optima,
  puzzle,
  Solver,
  write,
} from "../../generated/nowruz_engine";
import type { Calls, Reply, Request } from "./protocol";

let receive: (module: WebAssembly.Module) => void;
const compiled = new Promise<WebAssembly.Module>((resolve) => (receive = resolve));

const ready = load({ module_or_path: compiled }).then(({ memory }): Calls => {
  let solver: Solver | undefined;
  let optima: Optima | undefined;
  return {
    certificate,
    check,
    generate,
    hint,
    inspect,
    losses,
    open,
    puzzle,
    write,
    begin(...parameters) {
      solver?.free();
      solver = new Solver(...parameters);
    },
    advance(...parameters) {
      if (!solver) throw new Error("no run has begun");
      return { ...solver.advance(...parameters), memoryBytes: memory.buffer.byteLength };
    },
    count: (...parameters) => (optima = Optima.of(...parameters))?.count(),
    another: (...parameters) => optima?.other_than(...parameters),
  };
});

function answer(calls: Calls, { name, parameters }: Request): Reply {
  try {
    return { kind: "result", value: (calls[name] as (...parameters: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    // A trap is an error of another class.
    const isRefusal = error instanceof Error && error.constructor === Error;
    return isRefusal ? { kind: "refusal", message: error.message } : crash(error);
  }
}

/** Rust ends in a trap where an allocation fails, and also at a fault of ours. */
function crash(error: unknown): Reply {
  const isTrap = error instanceof WebAssembly.RuntimeError;
  return { kind: "crash", cause: isTrap ? "perhaps for lack of memory" : String(error) };
}

onmessage = ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
  if (data instanceof WebAssembly.Module) return receive(data);
  void ready.then((calls) => answer(calls, data), crash).then((reply) => postMessage(reply));
};
