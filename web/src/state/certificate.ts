// The download of a proof's certificate. It has a worker of its own, since it may take as long as the proof did.

import { effect } from "@preact/signals";
import { Engine } from "../engine/engine";
import { download } from "./files";
import { Spot } from "./notices";
import { garden, solution } from "./store";

export const certificateSpot = new Spot(() => [garden.value, solution.value?.proof]);

const engine = new Engine();

// Work whose message has gone is for another garden.
effect(() => void (certificateSpot.notice.value || engine.close()));

export function saveCertificate() {
  void certificateSpot.attempt("Cannot make the certificate", async () => {
    certificateSpot.tell("Making the certificate…");
    const best = solution.value?.mazes.at(-1);
    const { file, bound } = await engine.call("certificate", garden.value, best?.bushes);
    engine.close();
    download("proof.zip", file);
    certificateSpot.tell(
      bound > (best?.leaves ?? 0)
        ? `It holds less than the whole proof: it shows only that no maze has more than ${bound} leaves.`
        : "It holds the whole proof.",
      `Anyone can check it with: nowruz verify garden.in proof.zip${best ? " maze.out" : ""}`,
    );
  });
}
