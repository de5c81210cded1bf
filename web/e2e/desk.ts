// What the tests in the browser share.

import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { fitted } from "../src/board/camera";

export const EXAMPLE = "4 5 5\n....#\n.#..#\n...#.\n....#\n";

export class Desk {
  constructor(readonly page: Page) {}

  static async at(page: Page, address = "./") {
    await page.goto(address);
    await expect(page.getByRole("application")).toBeVisible();
    return new Desk(page);
  }

  press(name: string) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  choose(name: string) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  async solve() {
    await this.choose("Solve");
    await this.press("Solve");
  }

  /** Drags through these cells, or taps the one. */
  async drag(...cells: [row: number, col: number][]) {
    for (const [number, cell] of cells.entries()) {
      await this.page.mouse.move(...(await this.cell(...cell)));
      if (number === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  status(name: "Verdict" | "Solver" | "Optimal mazes" | "Download") {
    return this.page.getByRole("status", { name });
  }

  async open(text: string) {
    await this.press("Open a file…");
    await this.page.getByLabel("Or its text").fill(text);
    await this.press("Open");
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async openFile(name: string, buffer: Buffer) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.press("Open a file…");
    await this.page.getByLabel("File", { exact: true }).setInputFiles({ name, mimeType: "", buffer });
    await this.press("Open");
  }

  async judge(answer: string) {
    const box = this.page.getByLabel("Its rows");
    if (!(await box.isVisible())) await this.page.getByText("Have an answer judged").click();
    await box.fill(answer);
    await this.press("Judge");
  }

  /** With a picture beside the text, as a spreadsheet offers. */
  paste(text: string, hasPicture = false) {
    return this.page.evaluate(
      async ([text, hasPicture]) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        const canvas = new OffscreenCanvas(356, 53);
        canvas.getContext("2d");
        if (hasPicture)
          clipboardData.items.add(
            new File([await canvas.convertToBlob()], "image.png", { type: "image/png" }),
          );
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      },
      [text, hasPicture] as const,
    );
  }

  async click(row: number, col: number) {
    await this.page.mouse.click(...(await this.cell(row, col)));
  }

  hasRows(rows: number) {
    return expect(this.page.getByRole("application")).toHaveAccessibleName(new RegExp(`of ${rows} rows`));
  }

  /** Opens My gardens. */
  async list() {
    await this.press("My gardens");
    await expect(this.page.getByRole("dialog").getByRole("list")).toBeAttached();
    return this.page.getByRole("dialog").getByRole("listitem");
  }

  /** Presses a button of a garden in the open list. */
  pressFor(garden: string, name: string) {
    return this.page
      .getByRole("listitem", { name: garden, exact: true })
      .getByRole("button", { name })
      .click();
  }

  /** The files of all gardens in the list, in its order. */
  async allGardens() {
    const [count, files] = [await (await this.list()).count(), [] as string[]];
    await this.press("Close");
    for (let number = 0; number < count; number++) {
      await (await this.list()).nth(number).getByRole("button", { name: "Open" }).click();
      files.push(await this.download("Garden"));
    }
    return files;
  }

  /** Waits until the page would let the user leave without a question. */
  saved() {
    const mayLeave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
    return expect.poll(() => this.page.evaluate(mayLeave)).toBe(true);
  }

  async reload() {
    await this.saved();
    await this.page.reload();
    await expect(this.page.getByRole("application")).toBeVisible();
  }

  async generate(side: number, seed: number) {
    await this.choose("Draw");
    for (const [label, value] of Object.entries({ Rows: side, Columns: side, Seed: seed })) {
      await this.page.getByRole("spinbutton", { name: label }).fill(String(value));
    }
    await this.press("Generate");
    await expect(this.page.getByTestId("name")).toHaveText(`Scattered, seed ${seed}`);
    await this.hasRows(side);
  }

  /** The middle of a cell, counted from 1. */
  async cell(row: number, col: number): Promise<[number, number]> {
    const board = this.page.getByRole("application");
    const [box, name] = [await board.boundingBox(), await board.getAttribute("aria-label")];
    const [rows = 0, cols = 0] = name?.match(/\d+/g)?.map(Number) ?? [];
    if (!box) throw new Error("there is no board");
    const { x, y, scale } = fitted({ rows, cols, ...box });
    return [box.x + x + (col - 0.5) * scale, box.y + y + (row - 0.5) * scale];
  }

  async download(button: string) {
    await this.choose("Take away");
    return this.fileOf(button);
  }

  async fileOf(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "latin1");
  }
}
