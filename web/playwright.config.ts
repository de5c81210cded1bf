import { defineConfig } from "@playwright/test";
import { onPath } from "./e2e/browsers";

const URL = "http://127.0.0.1:4173/some/folder/";

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  // Without a Chromium on the PATH, Playwright looks for its own.
  use: { actionTimeout: 30_000, baseURL: URL, launchOptions: { executablePath: onPath("chromium") } },
  projects: [
    { name: "tests", testIgnore: "bench.spec.ts" },
    { name: "bench", testMatch: "bench.spec.ts" },
  ],
  webServer: {
    command: "vite preview --host 127.0.0.1 --port 4173 --strictPort --base /some/folder/",
    url: URL,
  },
});
