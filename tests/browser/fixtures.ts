// What the browser tests share.

import { test as base, type Page } from '@playwright/test';

import { serve } from '../../scripts/server.js';
import type * as modsift from '../../www/modsift.js';

export { expect } from '@playwright/test';

declare global {
  /** Set by `loadApi`. */
  var modsift: Api;
}
type Api = typeof modsift;

export const test = base.extend<object, { site: string }>({
  /** The address of dist/, served with isolation headers. */
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const server = await serve('dist');
      await use(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site),
});

/** Opens an empty page of the site, with the exports of modsift.js in the global `modsift`. */
export async function loadApi(page: Page, site: string) {
  await page.goto(`${site}blank`);
  await page.evaluate(async (url) => {
    globalThis.modsift = (await import(url)) as Api;
  }, `${site}modsift.js`);
}
