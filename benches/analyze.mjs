// The main job with 5,000 permutations, beside ONE warm run of the authors' DOMINO; and its scaling
// from native code to WebAssembly, and from one thread to two.

import { DATASETS, NETWORKS, median } from './harness.mjs';

const TARGETS = { dip: 0.4, huri: 0.2, string: 0.1 };
const REPEATS = 4;

/**
 * The best time for each data set, on one thread and on two in turn. The first round warms up.
 * @param {{ modsift: any, files: Record<string, File>, argument: { datasets: string[], repeats: number } }} given
 */
async function inBrowser({ modsift, files, argument: { datasets, repeats } }) {
  const engines = await Promise.all([1, 2].map((threads) => modsift.createEngine({ threads })));
  if (engines[1].threads !== 2) throw new Error('the pool does not have two threads');
  const best = engines.map(() => datasets.map(() => Infinity));
  for (let round = 0; round < repeats; round++) {
    for (const [which, times] of best.entries()) {
      for (const [place, dataset] of datasets.entries()) {
        const start = performance.now();
        const { network, slices } = files;
        const result = await engines[which].analyze({ scores: files[dataset], network, slices });
        times[place] = Math.min(performance.now() - start, times[place] ?? Infinity);
        if (result.summary.permutations !== 5000) throw new Error('the run was cut short');
      }
    }
  }
  return best;
}

/** @param {import('./harness.mjs').Bench} bench */
export default async function (bench) {
  const tables = DATASETS.map((dataset) => bench.plain(`datasets/${dataset}.tsv.gz`));
  const lists = DATASETS.map((dataset) => bench.activeGenes(dataset));
  for (const name of NETWORKS) {
    const network = bench.plain(`networks/${name}.sif.gz`);
    const slices = bench.plain(`slices/${name}.txt`);
    const files = {
      network,
      slices,
      ...Object.fromEntries(DATASETS.map((d, i) => [d, tables[i] ?? ''])),
    };
    const argument = { datasets: DATASETS, repeats: REPEATS };
    const [one = [], two = []] = await bench.inChromium(files, inBrowser, argument);
    const options = JSON.stringify({ network, slices });
    const native = bench.cargoBench('analyze', ['1', String(REPEATS), options, ...tables]);
    const theirs = bench.python('domino', 'warm_domino.py', [network, slices, ...lists]);
    console.error(
      JSON.stringify({ name, one, two, native, theirs }, (_, v) => v?.toFixed?.(0) ?? v),
    );

    /** @type {(a: number[], b: number[]) => number} */
    const ratio = (a, b) => median(a.map((time, place) => time / (b[place] ?? NaN)));
    bench.report(`5,000 permutations on ${name}, Chromium, 2 threads`, median(two), {
      peer: "one run of the authors' DOMINO",
      theirs: median(theirs),
      target: String(1 / TARGETS[/** @type {keyof typeof TARGETS} */ (name)]),
    });
    bench.report('the same', median(two), {
      peer: '1 thread',
      theirs: median(one),
      ratio: ratio(one, two),
      target: '1.85',
    });
    bench.report('the same on 1 thread', median(one), {
      peer: 'native, 1 thread',
      theirs: median(native),
      ratio: ratio(native, one),
      target: '0.77',
    });
  }
}
