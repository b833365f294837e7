// The page from a cold load to the example's full result: time, transfer and the longest task.

import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { median } from './harness.mjs';

const RUNS = 5;

/**
 * @param {import('@playwright/test').Page} page
 * @param {string} site
 */
async function coldLoad(page, site) {
  /** @type {Set<string>} */
  const files = new Set(['index.html']);
  page.context().on('request', (request) => files.add(request.url().replace(site, '')));
  await page.goto(site, { waitUntil: 'commit' });
  const button = await page.getByRole('button', { name: /example/ }).elementHandle();
  /** @type {{ ms: number, longest: number }} */
  const times = await page.evaluate(
    (button) =>
      new Promise((resolve) => {
        // Browsers report only tasks of over 50 ms.
        let longest = 0;
        new PerformanceObserver((tasks) => {
          longest = Math.max(longest, ...tasks.getEntries().map(({ duration }) => duration));
        }).observe({ type: 'longtask' });
        addEventListener('modsift-result', () => {
          const ms = performance.now();
          // Drawing the result counts as a task too.
          setTimeout(() => resolve({ ms, longest }), 500);
        });
        /** @type {HTMLElement} */ (button).click();
      }),
    button,
  );
  return { ...times, files: [...files] };
}

/** @param {import('./harness.mjs').Bench} bench */
export default async function (bench) {
  const runs = [];
  for (let i = 0; i < RUNS; i++) runs.push(await bench.withPage(coldLoad));
  const paths = (runs[0]?.files ?? []).filter(Boolean).map((file) => bench.scratch(`dist/${file}`));
  const bytes = paths
    .filter(existsSync)
    .reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  bench.report(
    `Page: cold load to the example's result, ${(bytes / 1e6).toFixed(2)} MB gzipped`,
    median(runs.map(({ ms }) => ms)),
    { target: '2 s, 5 MB' },
  );
  bench.report(
    'Page: longest main-thread task meanwhile (0 for none over 50 ms)',
    median(runs.map(({ longest }) => longest)),
    { target: '100 ms' },
  );
}
