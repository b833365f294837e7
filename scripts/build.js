// Writes dist/. With --fast: incrementally, unminified, and without the single file, the
// manual or the package's types.

import { mkdirSync, rmSync } from 'node:fs';
import { parseArgs, promisify } from 'node:util';

import { writeAssets, writeMetadata } from './assets.js';
import { installPackages } from './install.js';
import { writeServedPage } from './pages.js';
import { fail } from './shell.js';
import { buildWasm } from './wasm.js';

const { fast = false, 'keep-wasm': keepWasm } = parseArgs({
  options: { fast: { type: 'boolean' }, 'keep-wasm': { type: 'boolean' } },
}).values;

async function bundle() {
  // These may only just have been installed.
  const { default: webpack } = await import('webpack');
  const { default: configure } = await import('../webpack.config.js');
  const compiler = webpack(configure({ fast }));
  const stats = await promisify(compiler.run.bind(compiler))();
  await promisify(compiler.close.bind(compiler))();
  if (stats?.hasErrors() || stats?.hasWarnings()) fail(stats.toString('errors-warnings'));
}

installPackages();
if (!keepWasm) buildWasm(fast);
await writeMetadata();

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
writeAssets();
await bundle();
writeServedPage();
console.error('Built dist/');
