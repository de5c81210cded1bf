// What the page shows follows from its state.

import { expect, test } from "@playwright/test";
import { Desk, EXAMPLE } from "./desk";

const BEST = "X..X#\n.#..#\n...#X\n.X.X#\n";

test("in a low window a rejection is in view, and the maze before it is not", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await desk.choose("Play");
  await desk.judge(BEST);
  await expect(desk.status("Verdict")).toContainText("Well done!");
  await desk.judge(BEST.replace("#", "X"));
  await expect(page.getByRole("alert")).toContainText("rejected");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("Well done!")).toBeHidden();
  const goToCorner = () => page.getByRole("application").press("ArrowUp");
  await goToCorner();
  await expect(page.getByLabel("Cursor")).toHaveText("row 1, column 1: open");
  await desk.press("Back to my maze");
  await goToCorner();
  await expect(page.getByLabel("Cursor")).toHaveText("row 1, column 1: bush");
});

test("a misspelt answer gets one verdict, which goes with the next move", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.open(EXAMPLE);
  await desk.choose("Play");
  await desk.judge(BEST.toLowerCase().replaceAll(/./g, "$& "));
  await expect(desk.status("Verdict")).toContainText(
    /^A valid maze with 5 leaves .* would reject its spelling/,
  );
  await expect(page.getByLabel("In the contest's spelling")).toHaveText(BEST);
  await expect(page.getByText("A valid maze")).toHaveCount(1);
  await desk.judge(BEST);
  await expect(page.getByRole("alert")).toContainText("accepted");
  await desk.click(1, 1);
  await expect(desk.status("Verdict")).toContainText("1 loop");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a failure to solve, print or resize goes when the work goes on", async ({ page }) => {
  const [desk, alert] = [await Desk.at(page), page.getByRole("alert")];
  await desk.open(EXAMPLE);
  await desk.choose("Play");
  await desk.click(1, 1);
  await desk.click(3, 1);
  await desk.choose("Solve");
  await desk.press("Start from my maze");
  await expect(alert).toContainText("Cannot solve");
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Proved optimal");
  await expect(alert).toBeHidden();

  await desk.choose("Draw");
  await page.getByLabel("Rows", { exact: true }).fill("2000");
  await desk.press("Resize");
  await expect(alert).toContainText("Cannot resize");
  await desk.click(1, 2);
  await expect(alert).toBeHidden();

  await desk.open("1 3\no#o");
  await desk.choose("Take away");
  await desk.press("Print a worksheet and its key");
  await expect(alert).toContainText("Cannot print");
  await desk.choose("Solve");
  await expect(alert).toBeHidden();
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("No maze is possible");
  await expect(page.getByText("Solved")).toBeHidden();
});

test("the download is the best maze wherever the replay stands, and shows its leaves", async ({ page }) => {
  const desk = await Desk.at(page);
  // In a smaller garden the first maze is often the best, and there is no replay.
  await desk.generate(28, 1);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Proved optimal");
  const [count] = /\d+ leaves/.exec(await desk.status("Solver").innerText()) ?? ["no count"];
  await page.getByRole("slider").fill("0");
  const maze = await desk.download("Maze");
  await expect(desk.status("Download")).toContainText(`${count}, which is optimal`);
  await desk.choose("Play");
  await desk.judge(maze);
  await expect(page.getByRole("alert")).toContainText(`accepted, with ${count}`);
  await desk.choose("Take away");
  await desk.choose("My maze");
  await expect(desk.status("Download")).toHaveText(`Your maze has ${count}.`);
});

test("at 1024 x 1024 the chart has more gains than the replay, and the gap's tile fits", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const desk = await Desk.at(page);
  await desk.press("1024 × 1024");
  await desk.hasRows(1024);
  await desk.solve();
  await expect(page.getByText(/^[0-4]\.\d\d%$/)).toBeInViewport({ ratio: 1, timeout: 90_000 });
  const gains = async () => (await page.locator(".plot .leaves").getAttribute("d"))?.split("V").length;
  await expect.poll(gains, { timeout: 90_000 }).toBeGreaterThan(16);
  await expect(page.getByText("Maze 12 of 12")).toBeVisible();
  expect(await page.getByRole("complementary").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("Go on goes on from what is shown, with the options that are in view", async ({ page }) => {
  const [desk, effort] = [await Desk.at(page), page.getByTestId("effort")];
  const leaves = async () =>
    Number((await page.getByRole("definition").first().innerText()).replace(",", ""));
  await desk.generate(200, 1);
  await desk.choose("Solve");
  await page.getByText("Options").click();
  await page.getByRole("spinbutton", { name: "Passes" }).fill("4");
  await page.getByText("Options").click();
  await desk.choose("Draw");
  await expect(page.getByRole("spinbutton", { name: "Seed" })).toHaveValue("1");
  await desk.choose("Solve");
  await expect(page.getByText("Options: 4 passes")).toBeVisible();
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Stopped with");
  const before = await leaves();

  // Both presses come before the new run's first slice.
  await page.getByRole("button", { name: "Start again" }).evaluate(async (button: HTMLElement) => {
    button.click();
    await new Promise((resolve) => setTimeout(resolve));
    document.querySelector<HTMLElement>("button[value=stop]")?.click();
  });
  await desk.press("Go on");
  await expect(effort).toContainText("seed 0, 4 passes");
  expect(await leaves()).toBeGreaterThan(before);

  await page.getByText("Options").click();
  await page.getByRole("spinbutton", { name: "Seed" }).fill("7");
  await desk.press("Go on");
  await expect(effort).toContainText("seed 7, 4 passes");
});

test("a double click starts a run and does not stop it", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.generate(200, 1);
  await desk.choose("Solve");
  await page.getByRole("button", { name: "Solve" }).dblclick({ delay: 50 });
  await expect(page.getByTestId("effort")).toContainText(/^[1-9]/);
  await expect(desk.status("Solver")).toHaveText("Solving…");
});

test("a spreadsheet's cells win over its picture of them", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.paste("0\t1\t0\n0\t0\t1\n", true);
  await desk.hasRows(2);
  expect(await desk.download("Garden")).toBe("2 3\n.#.\n..#\n");
});

test("keys go on from the last click by one step, and focus keeps the zoomed place", async ({ page }) => {
  const [desk, board] = [await Desk.at(page), page.getByRole("application")];
  await desk.open(EXAMPLE);
  await desk.choose("Draw");
  await board.focus();
  await page.keyboard.press("Space");
  await desk.click(4, 3);
  await page.keyboard.press("Shift+ArrowRight");
  expect(await desk.download("Garden")).toBe("4 5\n#...#\n.#..#\n...#.\n....#\n");

  await desk.generate(200, 1);
  for (let times = 0; times < 5; times++) await desk.press("Zoom in");
  for (let times = 0; times < 2; times++) await page.keyboard.press("Shift+Tab");
  await expect(board).toBeFocused();
  await expect(page.getByLabel("Cursor")).toHaveText(/^row [6-9]\d, column [6-9]\d:/);
});

test("offline it solves, and without its .wasm file it says so", async ({ page, context }) => {
  const desk = await Desk.at(page);
  await context.setOffline(true);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Proved optimal");
  await context.setOffline(false);

  await context.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await desk.reload();
  await desk.press("Start again");
  await expect(page.getByRole("alert").first()).toContainText(
    ".wasm file did not load (the server answered 404)",
  );
  await context.unrouteAll();
  await desk.press("Start again");
  await expect(page.getByTestId("effort")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a link goes to the clipboard during the click, as WebKit demands", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.choose("Take away");
  await page.evaluate(() => {
    navigator.clipboard.write = async () => {
      if (window.event?.type !== "click") throw new DOMException("too late", "NotAllowedError");
    };
  });
  await desk.press("Copy a link");
  await expect(page.getByRole("alert")).toContainText("The link is copied");
});

test("each of our own downloads opens, with its kept cells and its maze", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.press("Hedge maze");
  await desk.hasRows(13);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Proved optimal");
  const [garden, maze] = [await desk.download("Garden"), await desk.download("Maze")];
  await page.getByLabel("Lines and numbers").check();
  const files = [];
  for (const kind of ["PNG", "SVG", "Table", "Maze"]) files.push([kind, await desk.download(kind)] as const);
  for (const [kind, file] of files) {
    await desk.openFile(kind, Buffer.from(file, "latin1"));
    await expect(page.getByTestId("name")).toHaveText(kind);
    expect(await desk.download("Garden")).toBe(kind === "Maze" ? garden.replaceAll("o", ".") : garden);
    await desk.choose("My maze");
    expect(await desk.download("Maze")).toBe(maze);
  }
});

test("a JPEG opens, and the advice for a big picture and a workbook works", async ({ page }) => {
  const [desk, advice] = [await Desk.at(page), page.getByRole("dialog").getByRole("alert")];
  const picture = async (width: number, type: string) => {
    const address = await page.evaluate(
      ([width, type]) => {
        const canvas = Object.assign(document.createElement("canvas"), { width, height: 40 });
        const pen = canvas.getContext("2d");
        pen?.fillRect(0, 0, width, 40);
        if (pen) pen.fillStyle = "white";
        pen?.fillRect(0, 0, width / 2, 40);
        return canvas.toDataURL(type);
      },
      [width, type] as const,
    );
    return Buffer.from(address.split(",")[1] ?? "", "base64");
  };
  await desk.openFile("plan.jpg", await picture(50, "image/jpeg"));
  await desk.hasRows(40);
  await desk.openFile(
    "plan.xlsx",
    Buffer.from(
      "UEsDBAoAAAAAAAAAIQAAAAAAAAAAAAAAAAABAAAAYVBLAQIUAAoAAAAAAAAAIQAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAABhUEsFBgAAAAABAAEALwAAAB8AAAAAAA==",
      "base64",
    ),
  );
  await expect(advice).toContainText("copy its cells and paste them");
  for (const [width, cell] of [
    [2000, 2],
    [5000, 5],
  ] as const) {
    await desk.openFile("plan.png", await picture(width, "image/png"));
    await expect(advice).toContainText(`Set “Pixels in a cell” to ${cell} or more`);
    await page.getByLabel("Pixels in a cell").fill(String(cell));
    await desk.press("Open");
    await desk.hasRows(40 / cell);
  }
});

test("the options of the dialog stay in view when the file changes", async ({ page }) => {
  const desk = await Desk.at(page);
  await desk.openFile("level.txt", Buffer.from("S#E"));
  await page.getByLabel("Rock symbols").fill("#");
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "other.txt", mimeType: "", buffer: Buffer.from("#") });
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(page.getByLabel("Rock symbols")).toBeVisible();
});
