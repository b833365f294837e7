import { defineConfig } from '@playwright/test';

import { chromiumOptions } from './scripts/browsers.js';

export default defineConfig({
  testDir: 'tests/browser',
  // An analysis takes every core by itself.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
  use: { launchOptions: chromiumOptions() },
});
