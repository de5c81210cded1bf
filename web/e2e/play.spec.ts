// Play, as a pupil and a teacher see it.

import { expect, type Page, test } from "@playwright/test";
import { Desk, EXAMPLE } from "./desk";

const figure = (page: Page, name: string) => page.locator(`dt:text-is("${name}") + dd`);

/** Follows hints from a first cell to the optimum. */
async function win({ page }: Desk) {
  const [next, hint] = [page.getByRole("button", { name: "Next" }), page.locator(".verdict > button")];
  await expect(async () => {
    if (!(await next.isVisible())) await hint.click({ timeout: 200 });
    await expect(next).toBeVisible({ timeout: 50 });
  }).toPass({ intervals: [50] });
}

test("a newcomer digs the first lesson, wins, goes on, and finds the best again", async ({ page }) => {
  const desk = await Desk.at(page);
  await expect(desk.status("Verdict")).toContainText("Tap or drag to dig");
  await desk.click(2, 1);
  await expect(desk.status("Verdict")).toContainText("No leaves yet");
  await desk.drag([2, 1], [2, 5]);
  await expect(desk.status("Verdict")).toHaveText("A valid maze with 2 leaves. Can you find 4 more?");
  for (const col of [2, 4]) for (const row of [1, 3]) await desk.drag([2, col], [row, col]);
  await expect(desk.status("Verdict")).toContainText("6 leaves. No maze has more. Well done!");
  await desk.press("Next");
  await expect(desk.status("Verdict")).toContainText("only at a corner are not neighbours");

  await desk.press("Lessons");
  await expect(figure(page, "Leaves")).toHaveText("6");
  await desk.press("Start again");
  await desk.reload();
  await expect(figure(page, "Leaves")).toHaveText("0");
  await figure(page, "Your best").getByRole("button", { name: "6" }).click();
  await expect(desk.status("Verdict")).toContainText("Well done!");
});

test("the loop that was closed last is named, a tap plants, and a flawed maze has no count", async ({
  page,
}) => {
  const desk = await Desk.at(page);
  await desk.drag([1, 1], [1, 5]);
  await desk.drag([1, 1], [2, 1]);
  await expect(figure(page, "Leaves")).toHaveText("2");
  await desk.click(2, 2);
  await expect(desk.status("Verdict")).toContainText("1 loop, at row 2, column 2");
  await expect(figure(page, "Leaves")).toHaveText("–");
  await desk.click(2, 5);
  await expect(desk.status("Verdict")).toContainText("1 loop, at row 2, column 2");
  await desk.press("Hint");
  await expect(page.getByRole("alert")).toContainText("A hint needs");
  await desk.click(2, 4);
  await expect(desk.status("Verdict")).toContainText(/2 loops, one at row 2, column [45]/);
  await desk.click(2, 4);
  await desk.click(2, 2);
  await desk.click(3, 3);
  await expect(desk.status("Verdict")).toContainText("1 cut-off part, at row 3, column 3");
  await page.getByRole("button", { name: "row 3, column 3" }).click();
  await expect(page.getByLabel("Cursor")).toHaveText("row 3, column 3: cut off");
});

test("a maze is dug by keyboard", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await page.getByRole("application").focus();
  for (const key of ["Space", "Shift+ArrowRight", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await expect(desk.status("Verdict")).toHaveText("A valid maze with 2 leaves. Can you find 3 more?");
  await expect(page.getByLabel("Cursor")).toHaveText("row 1, column 3: leaf");
  await page.keyboard.press("Space");
  await expect(page.getByLabel("Cursor")).toHaveText("row 1, column 3: bush");
  for (let times = 0; times < 2; times++) await page.keyboard.press("Control+z");
  await expect(figure(page, "Leaves")).toHaveText("0");
});

test("a hint gives the place and then the move, and ends when the player has made it", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open("2 3\n...\n#.#\n");
  await desk.drag([1, 1], [1, 3]);
  await expect(figure(page, "Leaves")).toHaveText("2");
  await desk.press("Hint");
  await expect(desk.status("Verdict")).toContainText("Change 1 cell in the frame");
  await desk.press("Show the move");
  await expect(desk.status("Verdict")).toContainText("dig at the ring, in row 2, column 2");
  await desk.click(2, 2);
  await expect(desk.status("Verdict")).toContainText("3 leaves. No maze has more");
});

test("hints lead through the lessons to the puzzles, whose k is their optimum", async ({ page }) => {
  const [desk, name] = [await Desk.at(page), page.getByTestId("name")];
  for (const title of ["Lesson 1", "Lesson 2", "Lesson 3", "Lesson 4", "Easy 1"]) {
    await expect(name).toHaveText(title);
    if (title === "Lesson 4") await desk.drag([1, 1], [1, 4], [5, 4], [5, 5]);
    await win(desk);
    const best = await figure(page, "Best possible").innerText();
    expect(await desk.download("Garden")).toMatch(new RegExp(`^\\d+ \\d+ ${best}\\n`));
    await desk.choose("Play");
    await desk.press("Next");
  }
  await desk.press("Expert");
  await desk.hasRows(10);
  await desk.reload();
  await desk.solve();
  await expect(desk.status("Optimal mazes")).toHaveText("It is the only optimal maze.");
  await desk.choose("Play");
  await desk.press("Easy");
  await expect(name).toHaveText("Easy 2");
});

test("a pupil who opens a link again finds the work, and hands in that and not the key", async ({
  page,
  context,
}) => {
  const link = "./#garden1=H4sIAAAAAAAAAzNSMObSU87n0tPT4wIAGPfmKwwAAAA";
  const first = await Desk.at(page, link);
  await first.hasRows(2);
  await first.solve();
  await expect(first.status("Solver")).toContainText("Proved");
  await first.choose("Play");
  await first.drag([2, 3], [2, 1]);
  await first.saved();
  await page.close();
  const again = await Desk.at(await context.newPage(), link);
  await expect(figure(again.page, "Leaves")).toHaveText("2");
  expect(await again.download("Maze")).toBe("X#.\n...\n");
  await expect(again.status("Download")).toContainText("Your maze");
  await expect(await again.list()).toHaveCount(1);
});

test("the box for an answer starts with the garden", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await expect(page.getByLabel("Its rows")).toHaveValue(EXAMPLE.slice(6));
});

test("a worksheet and its key take two pages either way up, and explain only their marks", async ({
  page,
}) => {
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await desk.choose("Take away");
  await page.evaluate(() => (window.print = () => (document.title = "printed")));
  for (const landscape of [false, true]) {
    await page.emulateMedia({ media: "screen" });
    await desk.press("Print a worksheet and its key");
    await expect(page.locator(".worksheet")).toBeAttached();
    await page.emulateMedia({ media: "print" });
    await expect(page.getByText("This maze has 5 leaves. It is proved")).toBeVisible();
    await expect(page.locator("figcaption")).toHaveText(["rock", "rockbushleaf"]);
    await expect(page.getByRole("application")).toBeHidden();
    const pdf = await page.pdf({ format: "A4", landscape, margin: { top: "1cm", bottom: "1cm" } });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
  }
  await expect(page).toHaveTitle("printed");
});

for (const viewport of [
  { width: 360, height: 600 },
  { width: 667, height: 340 },
]) {
  test.describe(`on a phone of ${viewport.width} x ${viewport.height}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("the board, the count, the verdict and the replay are in view, and cells can be tapped", async ({
      page,
    }) => {
      const [desk, board] = [await Desk.at(page), page.getByRole("application")];
      await desk.press("Expert");
      await desk.hasRows(10);
      const [[left], [right]] = [await desk.cell(1, 1), await desk.cell(1, 2)];
      expect(right - left).toBeGreaterThanOrEqual(28);
      for (const part of [board, figure(page, "Leaves"), desk.status("Verdict")])
        await expect(part).toBeInViewport({ ratio: 0.99 });
      await desk.solve();
      await expect(desk.status("Solver")).toContainText("Proved optimal");
      for (const part of [board, page.getByRole("slider")])
        await expect(part).toBeInViewport({ ratio: 0.99 });
    });
  });
}
