// The seven methods of the DOMINO paper on DIP, with 1,000 permutations each, in Chromium.

import { DATASETS, median, rounded } from './harness.mjs';

/** @param {import('./harness.mjs').Bench} bench */
export default async function (bench) {
  const paths = Object.fromEntries([
    ['network', bench.reference('networks/dip.sif.gz')],
    ...DATASETS.map((name) => [name, bench.reference(`datasets/${name}.tsv.gz`)]),
  ]);
  const runs = await bench.inChromium(
    paths,
    async ({ modsift, files: { network, ...datasets } }) => {
      const runs = [];
      for (const scores of Object.values(datasets)) {
        const start = performance.now();
        const engine = await modsift.createEngine({ threads: 2 });
        /** @type {import('../www/engine/index.js').Comparison} */
        const { outcomes } = await engine.compare({ scores, network, permutations: 1000 });
        if (outcomes.length !== 7) throw new Error(`a method refused ${scores.name}`);
        const methods = outcomes.map(({ method, seconds }) => ({
          method,
          ms: 1000 * (seconds ?? NaN),
        }));
        runs.push({ ms: performance.now() - start, bytes: await engine.memoryBytes(), methods });
        engine.close();
      }
      return runs;
    },
  );

  const times = runs.map(({ ms }) => ms);
  const megabytes = rounded(Math.max(...runs.map(({ bytes }) => bytes)) / 1e6);
  const work = 'Seven methods on DIP, 1,000 permutations each, Chromium on two threads';
  bench.report(`${work}: median data set`, median(times), { target: '120,000 ms' });
  bench.report(`The same: slowest data set (at most ${megabytes} MB)`, Math.max(...times), {
    target: '1,000 MB',
  });
  const all = runs.flatMap(({ methods }) => methods);
  for (const name of new Set(all.map(({ method }) => method))) {
    const own = all.filter(({ method }) => method === name).map(({ ms }) => ms);
    bench.report(`The same: ${name} alone, median data set`, median(own));
  }
}
