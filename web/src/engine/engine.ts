// The page's end of a worker.

import type { Calls, Reply, Request } from "./protocol";

/** What a call ends with if its engine was closed. It is no news to the user. */
export class Closed extends Error {}

const CRASHED =
  "The solver stopped unexpectedly, perhaps for lack of memory. Your work is still here, so try again.";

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
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.close(new Error(CRASHED));
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if (reply.kind === "crash") this.close(new Error(CRASHED));
      else if (reply.kind === "refusal") this.waiting.shift()?.reject(new Error(reply.message));
      else this.waiting.shift()?.resolve(reply.value);
    };
    return worker;
  }
}

/** For all that takes no more than a moment, so that it never waits for a solve. */
export const quickEngine = new Engine();
