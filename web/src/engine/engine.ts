// The page's end of a worker.

import moduleUrl from "../../generated/nowruz_engine_bg.wasm?url";
import type { Calls, Reply, Request } from "./protocol";
import EngineWorker from "./worker?worker&inline";

/** What a call ends with if its engine was closed. It is no news to the user. */
export class Closed extends Error {}

let compiled: Promise<WebAssembly.Module> | undefined;

/** It is fetched once, and the workers' script is part of the page's, so that later workers need no network. */
export function compile() {
  return (compiled ??= fetch(moduleUrl)
    .then(async (response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    })
    .catch((cause: Error) => {
      compiled = undefined;
      const cure =
        cause instanceof WebAssembly.CompileError
          ? "It may be damaged, or this browser too old for it"
          : "Check the connection and try again, or reload the page";
      throw new Error(`the solver's .wasm file did not load (${cause.message}). ${cure}`, { cause });
    }));
}

function crash(cause: string) {
  return new Error(`the solver stopped unexpectedly (${cause}). Your work is still here, so try again`);
}

/** Its worker starts with the first call, and again after it has died or was closed. */
export class Engine {
  private worker: Worker | undefined;
  private waiting: { resolve: (value: unknown) => void; reject: (error: Error) => void }[] = [];

  call<Name extends keyof Calls>(name: Name, ...parameters: Parameters<Calls[Name]>) {
    return new Promise<unknown>((resolve, reject) => {
      (this.worker ??= this.spawn()).postMessage({ name, parameters } satisfies Request);
      this.waiting.push({ resolve, reject });
    }) as Promise<ReturnType<Calls[Name]>>;
  }

  /** Ends the worker at once. Only that gives its memory back. */
  close(reason: Error = new Closed()) {
    this.worker?.terminate();
    this.worker = undefined;
    this.waiting.splice(0).forEach(({ reject }) => reject(reason));
  }

  private spawn() {
    const worker = new EngineWorker();
    const fail = (reason: Error) => worker === this.worker && this.close(reason);
    compile().then((module) => worker.postMessage(module), fail);
    worker.onerror = ({ message }) => fail(crash(message || "its worker did not start"));
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if (reply.kind === "crash") fail(crash(reply.cause));
      else if (reply.kind === "refusal") this.waiting.shift()?.reject(new Error(reply.message));
      else this.waiting.shift()?.resolve(reply.value);
    };
    return worker;
  }
}

/** For all that takes no more than a moment, so that it never waits for a solve. */
export const quickEngine = new Engine();
