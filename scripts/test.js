// `npm test`: every check that needs nothing outside the checkout, the quickest first.
// `npm test -- rust browser` runs only those steps.

import { installPackages, nativeToolchain } from './install.js';
import { fail, run, tool } from './shell.js';
import { lintWasm } from './wasm.js';

/** @param {string[]} args */
const cargo = (...args) => run('cargo', args, nativeToolchain());

/** @type {Record<string, () => void | Promise<void>>} */
const steps = {
  format() {
    cargo('fmt', '--all', '--check');
    tool('prettier/bin/prettier.cjs', '--check', '--log-level=warn', '.');
  },
  clippy() {
    cargo('clippy', '--locked', '--all-targets', '--test=reference', '--', '-Dwarnings');
    lintWasm();
  },
  rust: () => cargo('test', '--locked'),
  build: () => run(process.execPath, ['scripts/build.js']),
  types() {
    tool('typescript/bin/tsc');
    tool('typescript/bin/tsc', '--project', 'www/site/service-worker');
  },
  eslint: () => tool('eslint/bin/eslint.js', '--max-warnings=0'),
  async browser() {
    const { installChromium, installFirefox } = await import('./browsers.js');
    installChromium();
    installFirefox();
    tool('@playwright/test/cli.js', 'test');
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(steps);
installPackages();
for (const name of chosen) {
  const step = steps[name] ?? fail(`The steps are ${Object.keys(steps).join(', ')}.`);
  const start = performance.now();
  console.error(`\n== ${name}`);
  await step();
  console.error(`== ${name} passed in ${Math.round((performance.now() - start) / 1000)} s`);
}
