// Solving, storing and links in Firefox. Playwright drives only its own build of that, so this test uses Puppeteer.

import { test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { onPath } from "./browsers";
import { EXAMPLE } from "./desk";

test("in Firefox a garden is solved, stored, and passed on in a link", async ({ baseURL }) => {
  await using browser = await launch({
    browser: "firefox",
    executablePath: onPath("firefox", "firefox-esr"),
  });
  const page = await browser.newPage();
  const shows = (text: string) =>
    page.waitForFunction((it) => document.body.innerText.includes(it), {}, text);
  const press = (name: string) =>
    page.locator(`::-p-xpath(//*[self::button or self::label][normalize-space()="${name}"])`).click();

  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(String(baseURL));
  await press("Open a file…");
  await page.locator("dialog textarea").fill(EXAMPLE);
  await press("Open");
  await shows("Typed text");
  await press("Solve");
  await page.locator("::-p-xpath(//button[normalize-space()='Solve'])").click();
  await shows("no maze has more than 5 leaves");
  await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.reload();
  await shows("no maze has more than 5 leaves");

  await press("Take away");
  await press("Copy a link");
  await shows("is copied");
  // Without a clipboard the page shows the link.
  await page.evaluate(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press("Copy a link");
  await shows("#garden1=");
  const link = await page.evaluate(() => /\S+#garden1=\S+/.exec(document.body.innerText)?.[0]);
  const other = await (await browser.createBrowserContext()).newPage();
  await other.goto(String(link));
  await other.waitForSelector('[role="application"][aria-label*="of 4 rows"]');
});
