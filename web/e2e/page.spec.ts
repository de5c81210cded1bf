// The built page, as its users see it.

import { expect, test } from "@playwright/test";
import { Desk, EXAMPLE } from "./desk";

test("a newcomer gets a proof, and nothing comes from elsewhere", async ({ page, baseURL }) => {
  const strays: string[] = [];
  page.on(
    "request",
    (request) =>
      request
        .url()
        .replace("blob:", "")
        .startsWith(new URL(String(baseURL)).origin) || strays.push(request.url()),
  );
  page.on("pageerror", (error) => strays.push(error.message));
  const desk = await Desk.at(page);
  await desk.press("Small");
  await desk.hasRows(7);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Proved optimal");
  await page.getByLabel("Losses").check();
  await expect(page.getByText("No losses")).toBeVisible();
  expect(await desk.download("PNG")).toMatch(/^.PNG/);
  expect(await desk.download("Table")).toMatch(/^([0-3],){8}[0-3]\n/);
  expect(strays).toEqual([]);
});

test("a proof has a certificate, even after a reload, and an edit ends the offer", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(`8 8\n${"........\n".repeat(8)}`);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("no maze has more than 20 leaves");
  await desk.reload();
  expect(await desk.download("Certificate")).toMatch(/^PK.*certificate\.json/s);
  await expect(page.getByText("It holds the whole proof.")).toBeVisible();
  await desk.choose("Draw");
  await page.getByRole("application").click();
  await desk.choose("Take away");
  await expect(page.getByRole("button", { name: "Certificate" })).toBeHidden();
});

test("a proof is followed by the count, and each press shows another optimal maze", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(`8 8\n${"........\n".repeat(8)}`);
  await desk.solve();
  await expect(desk.status("Optimal mazes")).toHaveText("There are 976 optimal mazes.");
  const first = await desk.download("Maze");
  // Leaving Solve drops a maze that is still on its way.
  await expect(async () => {
    await desk.choose("Solve");
    await desk.press("Another optimal maze");
    expect(await desk.download("Maze")).not.toBe(first);
  }).toPass();
  await desk.reload();
  await desk.choose("Solve");
  await expect(desk.status("Solver")).toContainText("no maze has more than 20 leaves");
  await expect(desk.status("Optimal mazes")).toContainText("976");

  await desk.open("1 2\n..\n");
  await desk.solve();
  await expect(desk.status("Optimal mazes")).toHaveText("It is the only optimal maze.");
  await expect(page.getByRole("button", { name: "Another optimal maze" })).toBeHidden();
});

test("a drag is one step, which survives a reload and ends a stale result", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("5 leaves");
  await desk.choose("Draw");
  await desk.choose("Kept");
  await page.mouse.move(...(await desk.cell(1, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await desk.cell(1, 3)), { steps: 2 });
  await page.mouse.up();
  expect(await desk.download("Garden")).toBe("4 5\nooo.#\n.#..#\n...#.\n....#\n");
  await desk.reload();
  await desk.choose("Solve");
  await expect(desk.status("Solver")).not.toContainText("5 leaves");
  await desk.press("Undo");
  await expect(desk.status("Solver")).toContainText("5 leaves");
  await desk.press("Undo");
  await expect(desk.status("Solver")).not.toContainText("5 leaves");
});

test("Undo during a drag loses no step, and undoing a bush leaves a solve running", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await desk.choose("Draw");
  await page.mouse.move(...(await desk.cell(1, 1)));
  await page.mouse.down();
  await page.keyboard.press("Control+z");
  await page.mouse.move(...(await desk.cell(1, 2)));
  await page.mouse.up();
  await desk.press("Undo");
  expect(await desk.download("Garden")).toBe(EXAMPLE);

  await desk.generate(200, 1);
  await desk.solve();
  await expect(page.getByRole("slider")).toBeVisible();
  await desk.choose("Play");
  await page.getByRole("application").click();
  await desk.choose("Solve");
  const effort = page.getByTestId("effort");
  await expect(effort).not.toHaveText((await effort.textContent()) ?? "");
  await desk.press("Undo");
  await expect(desk.status("Solver")).toHaveText("Solving…");
});

test("a new tab opens the latest edit, and not the latest visit", async ({ page, context }) => {
  const [idle, busy] = [await Desk.at(page), await Desk.at(await context.newPage())];
  await busy.open(EXAMPLE);
  await busy.saved();
  await idle.download("Garden");
  expect(await (await Desk.at(await context.newPage())).download("Garden")).toBe(EXAMPLE);
});

test("an answer is judged as the contest would", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await desk.choose("Play");
  await page.getByText("Have an answer judged").click();
  for (const [answer, verdict] of [
    [".x.X#\n.#..#\n...#X\nXX..#", "line 1 has a lowercase x"],
    [".X.X#\n.#..#\n...#X\nXX..#", "accepted, with 4 leaves (8.00 points"],
  ] as const) {
    await page.getByLabel("Its rows").fill(answer);
    await desk.press("Judge");
    await expect(page.getByRole("alert")).toContainText(verdict);
  }
  await desk.choose("Solve");
  await desk.press("Start from my maze");
  await expect(desk.status("Solver")).toContainText("Proved optimal");
  await page.getByRole("slider").fill("0");
  await expect(page.getByText(/Maze 1 of \d, with 4 leaves/)).toBeVisible();
});

test("pasted text is a garden, and in Play an answer", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.choose("Play");
  await desk.paste(EXAMPLE);
  await expect(page.getByRole("application")).toHaveAccessibleName(/4 rows/);
  await desk.paste(EXAMPLE.slice(6));
  await expect(page.getByRole("alert")).toContainText("rejected: the open cells form a cycle");
  await desk.paste(".X.X#");
  await expect(page.getByRole("alert")).toContainText("rejected: the maze is 1 x 5");
});

test("a file's errors lead to its options, and its name stays text", async ({ page }) => {
  const [desk, name] = [await Desk.at(page), "<img src=x>.txt"];
  await desk.press("Open a file…");
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from("S#E\n #<\n") });
  await desk.press("Open");
  await expect(page.getByRole("dialog")).toContainText(name);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('its symbols are "S", "#", "E"');
  await page.getByLabel("Rock symbols").fill("#");
  await page.getByLabel("Kept symbols").fill("S,E");
  await desk.press("Open");
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("rocks part the kept cells at row 1, column 1");
  await desk.press("Open a file…");
  await page.getByLabel("Or its text").fill(".".repeat(1025));
  await desk.press("Open");
  await expect(page.getByRole("dialog")).toContainText("run: nowruz solve FILE");
});

test("a link opens beside the work in hand, and a damaged one leaves it alone", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await desk.choose("Take away");
  await desk.press("Copy a link");
  await expect(page.getByRole("alert")).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await desk.open("1 2\n..");
  await desk.download("Garden");

  const damaged = await Desk.at(await context.newPage(), link.slice(0, -5));
  await expect(damaged.page.getByRole("alert")).toContainText("damaged");
  const other = await Desk.at(await context.newPage(), link);
  expect(await other.download("Garden")).toBe(EXAMPLE);
  await page.reload();
  expect(await desk.download("Garden")).toBe("1 2\n..\n");
  expect(await other.allGardens()).toContain("1 2\n..\n");
});

test("a big run stops, goes on, and outlives its worker", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.generate(200, 1);
  await desk.solve();
  await expect(page.getByRole("slider")).toBeVisible();
  await desk.press("Stop");
  await expect(desk.status("Solver")).toContainText("Stopped with");
  await desk.press("Go on");
  await page
    .workers()
    .at(-1)
    ?.evaluate(() => void setTimeout(() => reportError(new Error("on purpose"))));
  await expect(page.getByRole("alert")).toContainText("stopped unexpectedly");
  await expect(desk.status("Solver")).toContainText("Stopped with");
  await desk.press("Go on");
  await expect(page.getByTestId("effort")).toContainText("MiB");
});

test("the largest garden gets a close bound", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.press("1024 × 1024");
  await expect(page.getByRole("application")).toHaveAccessibleName(/1024 rows/);
  await desk.solve();
  await expect(page.getByText(/^[0-4]\.\d\d%$/)).toBeVisible({ timeout: 90_000 });
});

test("full storage is told, and the work stays", async ({ page }) => {
  const desk = await Desk.at(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await desk.open(EXAMPLE);
  await expect(page.getByText("storage is full")).toBeVisible();
  expect(await desk.download("Garden")).toBe(EXAMPLE);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true });

  test("a tap paints, a pinch does not, and nothing is wider than the screen", async ({ page, context }) => {
    const desk = await Desk.at(page);
    await desk.open(EXAMPLE);
    await desk.choose("Draw");
    await page.getByRole("application").scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await desk.cell(1, 1)));
    const [session, fingers] = [
      await context.newCDPSession(page),
      [await desk.cell(3, 2), await desk.cell(3, 3)],
    ];
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect(await desk.download("Garden")).toBe("4 5\n#...#\n.#..#\n...#.\n....#\n");
  });
});
