// Two independent workers beside one, on a host without isolation.

import { ROUNDS, filesFor, inBrowser } from './analyze.mjs';
import { NETWORKS, median, ratio } from './harness.mjs';

/** @param {import('./harness.mjs').Bench} bench */
export default async function independent(bench) {
  for (const name of NETWORKS) {
    const files = filesFor(bench, name);
    const [one = [], two = []] = await bench.inChromium(files, inBrowser, ROUNDS, { headers: {} });
    bench.report(`5,000 permutations on ${name}, two independent workers`, median(two), {
      peer: 'one worker',
      theirs: median(one),
      ratio: ratio(one, two),
      target: '1.5',
    });
  }
}
