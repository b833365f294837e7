// `npm run bench [NAME…]`: runs the benchmarks beside their peers, and prints one table of ratios.

import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

import { fail } from '../scripts/shell.js';
import { Bench } from './harness.mjs';

const all = readdirSync('benches')
  .filter((file) => file.endsWith('.mjs') && !['run.mjs', 'harness.mjs'].includes(file))
  .map((file) => file.replace('.mjs', ''));
const asked = process.argv.slice(2);
if (asked.some((name) => !all.includes(name))) fail(`The benchmarks are: ${all.join(', ')}.`);

const bench = new Bench();
for (const name of asked.length ? asked : all) {
  console.error(`\n== ${name}`);
  const { default: run } = await import(`./${name}.mjs`);
  await run(bench);
}

console.log(`\n${cpus()[0]?.model}, ${availableParallelism()} cores\n`);
console.log('| Work | modsift | Beside | Ratio | Target |\n|---|---|---|---|---|');
for (const row of bench.rows) console.log(`| ${row.join(' | ')} |`);
