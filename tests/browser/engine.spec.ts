import { expect, loadApi, test } from './fixtures.js';

test('an isolated page gets a pool of threads', async ({ page, site }) => {
  await loadApi(page, site);
  const engine = await page.evaluate(async () => {
    const { threads, parallelism } = await modsift.createEngine({ threads: 2 });
    return { threads, parallelism };
  });
  expect(engine).toEqual({ threads: 2, parallelism: 'shared-memory' });
});
