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

  status(name: "Verdict" | "Solver") {
    return this.page.getByRole("status", { name });
  }

  async open(text: string) {
    await this.press("Open a file…");
    await this.page.getByLabel("Or its text").fill(text);
    await this.press("Open");
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async generate(side: number, seed: number) {
    await this.choose("Draw");
    for (const [label, value] of Object.entries({ Rows: side, Columns: side, Seed: seed })) {
      await this.page.getByRole("spinbutton", { name: label }).fill(String(value));
    }
    await this.press("Generate");
    await expect(this.page.getByRole("application")).toHaveAccessibleName(new RegExp(`${side} rows`));
  }

  /** The middle of a cell of the task's example, counted from 1. */
  async cell(row: number, col: number): Promise<[number, number]> {
    const box = await this.page.getByRole("application").boundingBox();
    if (!box) throw new Error("there is no board");
    const { x, y, scale } = fitted({ rows: 4, cols: 5, ...box });
    return [box.x + x + (col - 0.5) * scale, box.y + y + (row - 0.5) * scale];
  }

  async download(button: string) {
    await this.choose("Take away");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "latin1");
  }
}
