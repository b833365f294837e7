// Louvain in WebAssembly on one thread, beside igraph at the same resolution.

import { writeFileSync } from 'node:fs';

import { median } from './harness.mjs';

/** @param {{ modsift: any, argument: string }} given */
async function inBrowser({ modsift, argument: network }) {
  const engine = await modsift.createEngine({ threads: 1 });
  const { text } = await engine.slice({ network });
  const times = [];
  for (let seed = 1; seed <= 9; seed++) {
    const start = performance.now();
    await engine.slice({ network, seed });
    times.push(performance.now() - start);
  }
  return { times, text };
}

/** @param {import('./harness.mjs').Bench} bench */
export default async function (bench) {
  for (const name of ['string', 'biogrid']) {
    const { times, text } = await bench.inChromium({}, inBrowser, name);
    writeFileSync(bench.scratch('louvain.txt'), text);
    const network = bench.plain(`../data/${name}.sif.gz`);
    const igraph = bench.python('domino', 'igraph_louvain.py', [network, 'louvain.txt']);
    const share = ((100 * igraph.ours) / median(igraph.theirs)).toFixed(1);
    bench.report(
      `Louvain on ${name}, Chromium, 1 thread (modularity ${share}% of the peer's)`,
      median(times),
      {
        peer: 'igraph',
        theirs: median(igraph.times),
        target: '4',
      },
    );
  }
}
