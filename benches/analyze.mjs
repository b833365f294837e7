// The main job with 5,000 permutations, beside ONE warm run of the authors' DOMINO; and its scaling
// from native code to WebAssembly, and from one thread to two.

import { DATASETS, NETWORKS, median, ratio } from './harness.mjs';

const TARGETS = { dip: 0.4, huri: 0.2, string: 0.1 };
const REPEATS = 3;

/**
 * The best time for each data set: on one thread, on two, and for two engines of one thread that
 * each do the whole job at once, which shows how well the machine itself scales. The first round
 * warms up.
 * @param {{ modsift: any, files: Record<string, File>, argument: { datasets: string[], repeats: number } }} given
 */
export async function inBrowser({ modsift, files, argument: { datasets, repeats } }) {
  const [one, two, twin] = await Promise.all(
    [1, 2, 1].map((threads) => modsift.createEngine({ threads })),
  );
  const expected = crossOriginIsolated ? 'shared-memory' : 'independent-workers';
  if (two.parallelism !== expected) throw new Error(`two threads gave ${two.parallelism}`);
  const crews = [[one], [two], [one, twin]].map((engines) => ({
    engines,
    times: datasets.map(() => Infinity),
  }));
  const { network, slices } = files;
  for (let round = 0; round < repeats; round++) {
    for (const { engines, times } of crews) {
      for (const [place, dataset] of datasets.entries()) {
        const start = performance.now();
        const [result] = await Promise.all(
          engines.map((engine) => engine.analyze({ scores: files[dataset], network, slices })),
        );
        times[place] = Math.min(performance.now() - start, times[place] ?? Infinity);
        if (result.summary.permutations !== 5000) throw new Error('the run was cut short');
      }
    }
  }
  return crews.map(({ times }) => times);
}

/**
 * A reference network with its slices and all the data sets.
 * @param {import('./harness.mjs').Bench} bench
 * @param {string} name
 */
export const filesFor = (bench, name) => ({
  network: bench.plain(`networks/${name}.sif.gz`),
  slices: bench.plain(`slices/${name}.txt`),
  ...Object.fromEntries(DATASETS.map((set) => [set, bench.plain(`datasets/${set}.tsv.gz`)])),
});

export const ROUNDS = { datasets: DATASETS, repeats: REPEATS };

/** @param {import('./harness.mjs').Bench} bench */
export default async function (bench) {
  const tables = DATASETS.map((dataset) => bench.plain(`datasets/${dataset}.tsv.gz`));
  const lists = DATASETS.map((dataset) => bench.activeGenes(dataset));
  for (const name of NETWORKS) {
    const files = filesFor(bench, name);
    const { network, slices } = files;
    const [one = [], two = [], twins = []] = await bench.inChromium(files, inBrowser, ROUNDS);
    const options = JSON.stringify({ network, slices });
    const native = bench.cargoBench('analyze', ['1', String(REPEATS), options, ...tables]);
    const theirs = bench.python('domino', 'warm_domino.py', [network, slices, ...lists]);
    console.error(
      JSON.stringify({ name, one, two, native, theirs }, (_, v) => v?.toFixed?.(0) ?? v),
    );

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
    bench.report('two such jobs at once, 1 thread each, per job', median(twins) / 2, {
      peer: 'one alone',
      theirs: median(one),
      ratio: 2 * ratio(one, twins),
    });
    bench.report('one job on 1 thread', median(one), {
      peer: 'native, 1 thread',
      theirs: median(native),
      ratio: ratio(native, one),
      target: '0.77',
    });
  }
}
