// All the paper's criteria, beside the plain analysis that they judge.

import { DATASETS, NETWORKS } from './harness.mjs';

/** @param {import('./harness.mjs').Bench} bench */
export default async function (bench) {
  const scores = DATASETS.map((name) => [name, bench.reference(`datasets/${name}.tsv.gz`)]);
  for (const name of NETWORKS) {
    const paths = {
      network: bench.reference(`networks/${name}.sif.gz`),
      ...Object.fromEntries(scores),
    };
    // With the inputs loaded and sliced, since time that both spend would flatter the ratio.
    const { analyze, evaluate } = await bench.inChromium(paths, async ({ modsift, files }) => {
      const { network, ...datasets } = files;
      const engine = await modsift.createEngine();
      const total = { analyze: 0, evaluate: 0 };
      for (const scores of Object.values(datasets)) {
        await engine.analyze({ scores, network, permutations: 100 });
        for (const job of /** @type {const} */ (['analyze', 'evaluate'])) {
          const start = performance.now();
          await engine[job]({ scores, network });
          total[job] += performance.now() - start;
        }
      }
      return total;
    });
    bench.report(`Analysis with all criteria, ${name}, Chromium`, evaluate / DATASETS.length, {
      peer: 'the analysis alone',
      theirs: analyze / DATASETS.length,
      target: '0.5',
    });
  }
}
