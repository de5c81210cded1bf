import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const URL = "http://127.0.0.1:4173/some/folder/";

/** Without a Chromium on the PATH, Playwright takes its own. */
const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: { actionTimeout: 30_000, baseURL: URL, launchOptions: { executablePath } },
  webServer: {
    command: "vite preview --host 127.0.0.1 --port 4173 --strictPort --base /some/folder/",
    url: URL,
  },
});
