// Prints the page's figures. It needs the program `nowruz` on the PATH, and a machine that does nothing else.

import { execFileSync } from "node:child_process";
import { expect, type Page, test } from "@playwright/test";
import { Desk } from "./desk";

test.setTimeout(600_000);

const effort = async (page: Page) => (await page.getByTestId("effort").textContent()) ?? "";

/** The milliseconds from each click to the next picture on the screen, for those over 16. */
async function timeClicks(page: Page) {
  const durations = await page.evaluateHandle(() => {
    const list: number[] = [];
    const note = (entries: PerformanceObserverEntryList) =>
      list.push(...entries.getEntriesByName("click").map((it) => it.duration));
    new PerformanceObserver(note).observe({
      type: "event",
      durationThreshold: 16,
    } as PerformanceObserverInit);
    return list;
  });
  return () => durations.evaluate((list) => list.splice(0).sort((a, b) => a - b));
}

test("clicks, Stop and memory at 1024 x 1024", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.generate(1024, 1);
  await desk.solve();
  const clicks = await timeClicks(page);
  for (let round = 0; round < 10; round++) {
    for (const view of ["Play", "Draw", "Take away", "Solve"]) {
      await page.waitForTimeout(300);
      await desk.choose(view);
    }
    await desk.press(round % 2 ? "Fit" : "Zoom in");
  }
  const sorted = await clicks();
  console.log("clicks, ms:", sorted.join(" "), "|", await effort(page));
  await desk.press("Stop");
  await expect(desk.status("Solver")).toContainText("Stopped with");
  await page.waitForTimeout(500);
  console.log("Stop, ms:", (await clicks()).join(" "));
});

test("the search against one native thread", async ({ page }) => {
  const desk = await Desk.at(page);
  for (const [side, passes] of [
    [256, 40],
    [1024, 4],
  ] as const) {
    await desk.generate(side, 1);
    const input = await desk.download("Garden");
    for (const seed of [1, 2, 3]) {
      await desk.choose("Solve");
      if (await page.getByRole("spinbutton", { name: "Seed" }).isHidden())
        await page.getByText("Options").click();
      for (const [name, value] of Object.entries({ Seed: seed, Passes: passes, "For the bound": 0 })) {
        await page.getByRole("spinbutton", { name }).fill(String(value));
      }
      await desk.press(seed === 1 ? "Solve" : "Start again");
      await page.waitForTimeout(500);
      await expect(desk.status("Solver")).toContainText("Stopped with");
      const seconds = parseFloat(await effort(page));
      const flags =
        `solve - --json --quiet --threads 1 --bound-share 0 --seed ${seed} --passes ${passes}`.split(" ");
      const native = JSON.parse(
        execFileSync("nowruz", flags, { input, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" }),
      );
      expect((await desk.download("Maze")) === `${native.maze.join("\n")}\n`).toBe(true);
      console.log(`${side}: ${seconds} s, ${(seconds / native.seconds).toFixed(2)} times native`);
    }
  }
});

test("proofs at 32 x 32", async ({ page }) => {
  const desk = await Desk.at(page);
  for (let seed = 1; seed <= 10; seed++) {
    await desk.generate(32, seed);
    await desk.solve();
    const isProved = await page
      .getByText("Proved optimal")
      .waitFor({ timeout: 15_000 })
      .then(
        () => true,
        () => false,
      );
    console.log(`seed ${seed}:`, isProved ? await effort(page) : "no proof in 15 s");
  }
});
