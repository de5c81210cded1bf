// No garden is lost.

import { expect, type Page, test } from "@playwright/test";
import { Desk, EXAMPLE } from "./desk";

/** The task's example, with these cells of its first row turned to rock. */
const drawn = (row: string) => `4 5\n${row}\n.#..#\n...#.\n....#\n`;

async function drawing(page: Page, col: number) {
  const desk = await Desk.at(page);
  await desk.press("The task's");
  await desk.hasRows(4);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await desk.choose("Draw");
  await desk.click(1, col);
  await desk.saved();
  return desk;
}

test("the list opens, renames, copies and deletes, and an example joins it when it is changed", async ({
  page,
}) => {
  const desk = await drawing(page, 1);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Proved");
  await desk.press("Rooms");
  await desk.hasRows(47);
  await desk.reload();
  await desk.hasRows(47);
  const items = await desk.list();
  await expect(items).toHaveText([/The task's4 × 5 · solver: \d leaves, optimal/]);
  await desk.pressFor("The task's", "Rename");
  await page.getByLabel("Name").fill("<b>Yard");
  await desk.press("Save");
  await desk.pressFor("<b>Yard", "Copy");
  await expect(items).toHaveCount(2);
  await desk.pressFor("<b>Yard", "Delete");
  await desk.press("Delete for good");
  await expect(items).toHaveCount(1);
  await desk.press("New blank garden");
  await desk.hasRows(8);
  await desk.reload();
  await expect(await desk.list()).toContainText(["Blank garden", "<b>Yard (copy)"]);
  await desk.pressFor("<b>Yard (copy)", "Open");
  expect(await desk.download("Garden")).toBe(drawn("#...#"));
});

test("drawings of closed tabs are all in the list", async ({ context }) => {
  for (const col of [1, 2]) await (await drawing(await context.newPage(), col)).page.close();
  expect(await (await Desk.at(await context.newPage())).allGardens()).toEqual([
    drawn(".#..#"),
    drawn("#...#"),
  ]);
});

for (const hasLocks of [true, false]) {
  test(`after many visits, two tabs on one garden lose no edit, ${hasLocks ? "with" : "without"} locks`, async ({
    page,
    context,
  }) => {
    if (!hasLocks) await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "locks"));
    for (let visit = 0; visit < 13; visit++) await drawing(page, 4);
    const [first, second] = [await drawing(page, 1), await Desk.at(await context.newPage())];
    await second.choose("Draw");
    await second.click(1, 2);
    await second.choose("Play");
    await second.saved();
    await first.click(1, 3);
    await expect((hasLocks ? second : first).page.getByRole("alert")).toContainText("another tab");
    for (const [desk, view, row] of [
      [first, "Draw", "#.#.#"],
      [second, "Play", "##..#"],
    ] as const) {
      await desk.reload();
      await expect(desk.page.getByRole("radio", { name: view, exact: true })).toBeChecked();
      expect(await desk.download("Garden")).toBe(drawn(row));
    }
    await expect(await first.list()).toHaveCount(15);
  });
}

test("a drawing outlives many strokes in the largest garden", async ({ page }) => {
  const desk = await drawing(page, 1);
  await desk.press("1024 × 1024");
  await desk.hasRows(1024);
  for (let stroke = 0; stroke < 17; stroke++) await page.mouse.click(400 + 5 * stroke, 400);
  await desk.reload();
  await desk.hasRows(1024);
  await desk.list();
  await desk.pressFor("The task's", "Open");
  expect(await desk.download("Garden")).toBe(drawn("#...#"));
});

test("Undo stops at the start of a link's garden", async ({ page }) => {
  const desk = await drawing(page, 1);
  await page.evaluate(() => (location.hash = "#garden1=H4sIAAAAAAAAAzNSMObSU87n0tPT4wIAGPfmKwwAAAA"));
  await desk.hasRows(2);
  await desk.click(1, 1);
  for (let times = 0; times < 2; times++) await page.keyboard.press("Control+z");
  await desk.click(2, 3);
  expect(await desk.allGardens()).toEqual(["2 3\n.#o\n...\n", drawn("#...#")]);
});

test("a new blank garden leaves another's Redo alone", async ({ page }) => {
  const desk = await Desk.at(page);
  for (let times = 0; times < 2; times++) {
    await desk.list();
    await desk.press("New blank garden");
    await expect(page.getByRole("button", { name: "Redo" })).toBeDisabled();
    await page.getByRole("application").click();
    await desk.press("Undo");
  }
  await expect(await desk.list()).toHaveCount(2);
});

test("a garden that cannot fit takes no steps from others, and its warning goes with it", async ({
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(String(baseURL)).origin,
    quotaSize: 200_000,
  });
  const desk = await drawing(page, 1);
  await desk.press("1024 × 1024");
  await desk.hasRows(1024);
  await page.mouse.click(400, 400);
  await expect(page.getByRole("alert")).toContainText("cannot save");
  await desk.list();
  await desk.pressFor("1024 × 1024", "Delete");
  await desk.press("Delete for good");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await desk.pressFor("The task's", "Open");
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
});

test("a pinch keeps Redo", async ({ page, context }) => {
  const desk = await drawing(page, 1);
  await desk.click(1, 2);
  for (let times = 0; times < 2; times++) await desk.press("Undo");
  const session = await context.newCDPSession(page);
  const touchPoints = [await desk.cell(3, 2), await desk.cell(3, 3)].map(([x, y], id) => ({ x, y, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  for (let times = 0; times < 2; times++) await desk.press("Redo");
  expect(await desk.download("Garden")).toBe(drawn("##..#"));
});

test("under a small quota undo steps go, and gardens stay", async ({ page, context, baseURL }) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(String(baseURL)).origin,
    quotaSize: 8 << 20,
  });
  const desk = await drawing(page, 1);
  await desk.press("1024 × 1024");
  await desk.hasRows(1024);
  for (let stroke = 0; stroke < 12; stroke++) {
    await page.mouse.click(400 + 5 * stroke, 400);
    await desk.saved();
  }
  const big = await desk.download("Garden");
  await desk.reload();
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  expect((await desk.allGardens()).map((it) => it === big || it)).toEqual([true, drawn("#...#")]);
});

test("storage that never answers leaves a page that says so, and holds its gardens meanwhile", async ({
  page,
}) => {
  await page.addInitScript(() => (IDBFactory.prototype.open = () => ({}) as IDBOpenDBRequest));
  const desk = await Desk.at(page);
  await expect(page.getByRole("alert")).toContainText("cannot save");
  await desk.open(EXAMPLE);
  await desk.press("Small");
  expect(await desk.allGardens()).toEqual([EXAMPLE]);
});

test("saving needs no timer, and asks the browser to keep the storage", async ({ page }) => {
  const desk = await Desk.at(page);
  await page.evaluate(() => (navigator.storage.persist = async () => Boolean((document.title = "asked"))));
  await desk.generate(200, 1);
  await desk.choose("Solve");
  await page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
  await desk.solve();
  await expect(page.getByTestId("effort")).toContainText(/^[2-9]\./);
  await expect(page).toHaveTitle("asked");
  await expect(await (await Desk.at(await page.context().newPage())).list()).toContainText(["solver: "]);
});

test("the gardens of version 1 are all listed, beside a damaged record", async ({ page }) => {
  await page.goto("./notices-rust.txt");
  await page.evaluate(async () => {
    const work = (ground: number[], bushes: number[]) => ({
      garden: { rows: 1, cols: ground.length, k: undefined, ground: Uint8Array.from(ground) },
      bushes: Uint8Array.from(bushes),
    });
    const history = {
      past: [work([0, 0, 0], [0, 0, 1])],
      present: work([0, 0], [0, 0]),
      future: [work([2], [0])],
    };
    const request = indexedDB.open("keyval-store");
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("keyval");
      store.put(["nowruz-1-1", "nowruz-2-2"], "nowruz");
      store.put({ version: 1, history: "damaged" }, "nowruz-1-1");
      store.put({ version: 1, history }, "nowruz-2-2");
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  });
  const desk = await Desk.at(page);
  await desk.reload();
  await expect(await desk.list()).toContainText(["1 × 2", "1 × 1", "1 × 3 · mine: 2 leaves"]);
  await expect(page.getByRole("dialog")).toContainText("1 stored record cannot be read");

  // A tab with the old page is still open, and saves again. It shows a listed garden, but has a step more.
  await page.evaluate(async () => {
    const present = {
      garden: { rows: 1, cols: 2, k: undefined, ground: Uint8Array.of(0, 0) },
      bushes: new Uint8Array(2),
    };
    const past = [{ ...present, bushes: Uint8Array.of(1, 0) }];
    const request = indexedDB.open("keyval-store");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const writing = request.result.transaction("keyval", "readwrite");
    writing.objectStore("keyval").put({ version: 1, history: { past, present, future: [] } }, "nowruz-2-2");
    await new Promise((resolve) => (writing.oncomplete = resolve));
  });
  await desk.reload();
  await expect(await desk.list()).toContainText(["1 × 2", "1 × 2", "1 × 1", "1 × 3"]);
});

test("the download of all gardens opens in another browser", async ({ page, browser }) => {
  const desk = await Desk.at(page);
  for (const garden of ["1 2\no.\n", EXAMPLE]) await desk.open(garden);
  await desk.solve();
  await expect(desk.status("Solver")).toContainText("Proved");
  await desk.choose("Play");
  await desk.judge(".X.X#\n.#..#\n...#X\nXX..#");
  await expect(page.getByRole("alert")).toContainText("accepted");
  await desk.list();
  const zip = Buffer.from(await desk.fileOf("Download all"), "latin1");
  const other = await Desk.at(await browser.newPage());
  await other.openFile("gardens.zip", zip);
  await expect(other.page.getByRole("listitem", { name: "Typed text" })).toHaveCount(2);
  await expect(other.page.getByRole("dialog")).toContainText("4 × 5 · mine: 4 leaves · solver: 5 leaves");
  await other.press("Close");
  expect((await other.allGardens()).sort()).toEqual(["1 2\no.\n", EXAMPLE]);
});
