// Network enrichment, through the API and in the page.

import type { Page } from '@playwright/test';

import { expect, loadApi, test } from './fixtures.js';
import {
  button,
  downloaded,
  expectAccessible,
  file,
  finished,
  geneSets,
  give,
  MARKUP,
  network,
  prepare,
  range,
  scores,
  tab,
} from './page-helpers.js';

/** Sample i has five mutated genes, all of complex 10 + i. */
const mutations = file('cohort.maf', [
  'Hugo_Symbol\tVariant_Classification\tTumor_Sample_Barcode',
  ...range(12).flatMap((i) => range(5).map((m) => `C${10 + i}M${m + 2}\tMissense_Mutation\tP${i}`)),
]);

const view = (page: Page) => page.locator('modsift-nea');
const cell = (page: Page) => page.getByRole('region', { name: 'Links of the selected pair' });

async function openTab(page: Page) {
  await page.goto('/');
  await tab(page, 'Pathway links').click();
  await view(page).getByLabel('Network file').setInputFiles(network);
  await view(page).getByLabel('Gene sets file').setInputFiles(geneSets);
}

test('engine.nea gives typed matrices, and explains a result after a later one', async ({
  page,
  site,
}) => {
  await loadApi(page, site);
  const texts = [network, geneSets, mutations].map(({ buffer }) => buffer.toString());
  const outcome = await page.evaluate(async (texts) => {
    const [network, geneSets, mutations] = texts.map((text) => new Blob([text]));
    const engine = await modsift.createEngine();
    const first = await engine.nea({ network, geneSets, mutations });
    const second = await engine.nea({ network, geneSets, sets: new Blob(['C3M2\nC3M3\n']) });
    const { links } = await engine.neaCell(first, 10, 0);
    const opened = await engine.neaOpen(await engine.neaExport(first, 'saved'));
    const text = await (await engine.neaExport(opened, 'links')).text();
    const refusal = await engine.nea({ network, geneSets }).catch(String);
    engine.close();
    return {
      types: [first.links.constructor.name, first.chiQ.constructor.name],
      cells: [first.z.length, second.z.length],
      links: [first.links[10 * 12], links.length, text.split('\n')[11]?.split('\t', 2)],
      reopened: opened.q.every((q, i) => q === first.q[i]),
      refusal,
    };
  }, texts);
  expect(outcome).toEqual({
    types: ['Uint32Array', 'Float64Array'],
    cells: [60 * 12, 60],
    links: [65, 65, ['SET10', '65']],
    reopened: true,
    refusal: expect.stringContaining('exactly one of sets, matrix and mutations'),
  });
});

test('a cohort gives a heat map whose cells show their links, and it can be saved', async ({
  page,
}) => {
  await openTab(page);
  await view(page).getByLabel('Mutations', { exact: true }).check();
  await view(page).getByLabel('Mutations file').setInputFiles(mutations);
  const groups = file('groups.csv', ['id,arm', ...range(12).map((i) => `P${i},arm ${i % 2}`)]);
  await view(page).getByLabel('Sample groups').setInputFiles(groups);
  await button(page, 'Score the links').click();
  await expect(view(page).getByRole('heading', { name: /^12 of 720 pairs/ })).toBeVisible();

  await view(page).getByLabel('Order of the samples').selectOption('As in the file');
  const map = page.locator('modsift-heat-map');
  await map.scrollIntoViewIfNeeded();
  const [row, column] = await Promise.all(
    [MARKUP, 'P10'].map((text) => map.getByText(text, { exact: true }).boundingBox()),
  );
  if (!row || !column) throw new Error('the heat map lacks a label');
  await page.mouse.click(column.x + column.width / 2, row.y + row.height / 2);
  await expect(cell(page).getByRole('heading')).toContainText(MARKUP);
  await expect(cell(page).getByRole('definition').first()).toHaveText('65');
  await expectAccessible(page);

  const figure = (await downloaded(page, button(map, /SVG/))).buffer.toString();
  expect(figure).toContain('arm: arm 1');
  expect(figure).not.toContain('<img');
  const saved = await downloaded(page, button(view(page), 'Save analysis'));
  await page.goto('/');
  await give(page, saved);
  await expect(view(page).getByRole('heading', { name: /^12 of 720 pairs/ })).toBeVisible();
  await expect(cell(page).getByRole('definition').first()).toHaveText('65');
});

test('a pasted list gives a ranked table, and networks can be benchmarked', async ({ page }) => {
  await openTab(page);
  await view(page).getByLabel('Gene lists', { exact: true }).check();
  await view(page).getByLabel('Or paste genes').fill('C7M3, C7M4, C7M5, C7M6');
  await button(page, 'Score the links').click();
  const rows = page.getByRole('grid', { name: 'Ranked gene sets' }).locator('tr[aria-selected]');
  await expect(rows.first()).toContainText('Complex 7');
  await expect(page.locator('modsift-heat-map')).toHaveCount(0);

  await page.getByText('Which network suits').click();
  await button(page, 'Benchmark networks').click();
  await expect(page.getByRole('img', { name: /^ROC curves/ })).toContainText('AUC 0.99');
});

test('modules arrive with one click, marked as descriptive', async ({ page }) => {
  await prepare(page);
  await give(page, scores());
  await finished(page);
  await button(page, 'Send modules to Pathway links').click();
  await expect(view(page).getByText('These scores are descriptive')).toBeVisible();
  await expect(cell(page).getByRole('heading')).toContainText(/Complex 10|<img/);
});

test('the leukaemia cohort runs on the built-in data, and zooms to its names', async ({ page }) => {
  await page.goto('/');
  await tab(page, 'Pathway links').click();
  await button(page, 'Try the leukaemia cohort').click();
  const map = page.locator('modsift-heat-map');
  await expect(map.getByText('128 samples')).toBeVisible();
  await expect(map.getByText('lineage: T')).toBeVisible();
  await button(map, 'Zoom in').click({ clickCount: 3 });
  await expect(map.getByText(/^S\d{3}$/).first()).toBeVisible();
});
