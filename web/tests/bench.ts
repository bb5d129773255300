// How soon a wrong solution's shrunk fault is on the page. Run it on a quiet machine.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { paste, test } from "./page";

const ROUNDS = 5;

/** Clicks Check. Python counts as loaded when the status moves on to the cases. */
function timeCheck(page: Page) {
  return page.evaluate(async () => {
    const until = (isSo: () => unknown) =>
      new Promise<number>((resolve) => {
        const look = () => isSo() && resolve(performance.now());
        new MutationObserver(look).observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
        });
      });
    const status = () => document.querySelector(".results [role=status]")?.textContent ?? "";
    let loading = false;
    const loaded = until(
      () => (loading ||= status().includes("Python")) && !status().includes("Python"),
    );
    const shown = until(() => document.querySelector(".verdict .picture"));
    const ended = shown.then(() => until(() => !document.querySelector(".bar")));
    const click = performance.now();
    document.querySelector<HTMLElement>("button.primary")?.click();
    const fault = await shown;
    const start = loading ? await loaded : click;
    const end = document.querySelector(".bar") ? await ended : fault;
    return { load: start - click, fault: fault - start, patterns: end - start };
  });
}

for (const example of ["wrong.js", "wrong.py"]) {
  test(example, async ({ page }) => {
    await paste(page, readFileSync(`src/check/examples/${example}`, "utf8"));
    const rounds: Awaited<ReturnType<typeof timeCheck>>[] = [];
    while (rounds.length < ROUNDS) {
      await page.reload();
      await page.locator("button.primary").waitFor();
      rounds.push(await timeCheck(page));
    }
    for (const name of ["load", "fault", "patterns"] as const) {
      const times = rounds.map((round) => Math.round(round[name])).sort((a, b) => a - b);
      console.log(`${example}, ${name}: median ${times[ROUNDS >> 1]} ms, of ${times.join(" ")}`);
    }
  });
}
