import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// Under a sub-path, as on GitHub Pages.
const port = process.env.PORT ?? "4174";
const url = `http://localhost:${port}/some/folder/`;

export default defineConfig({
  timeout: 120_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  projects: [
    { name: "tests", testMatch: "tests/*.test.ts" },
    { name: "bench", testMatch: "tests/bench.ts" },
  ],
  webServer: { command: `vite preview --base /some/folder/ --port ${port} --strictPort`, url },
  use: {
    baseURL: url,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: [
        ...["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
        ...["--disable-background-networking", "--disable-component-update"],
        // So that a runaway ends soon, and leaves the machine alone.
        "--js-flags=--max-old-space-size=512",
      ],
    },
  },
});
