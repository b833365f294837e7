// Two independent workers beside one, on a host without isolation.

import { median } from './harness.mjs';

/** @param {import('./harness.mjs').Bench} bench */
export default async function independent(bench) {
  const times = await bench.inChromium(
    {},
    async ({ modsift }) => {
      /** @type {{ engine: any, ms: number[] }[]} */
      const crews = [];
      for (const threads of [1, 2])
        crews.push({ engine: await modsift.createEngine({ threads }), ms: [] });
      if (crews[1]?.engine.parallelism !== 'independent-workers')
        throw new Error('the page is isolated');
      for (let run = 0; run < 8; run++) {
        for (const { engine, ms } of crews) {
          const start = performance.now();
          await engine.analyze({ scores: 'example:bcr-abl' });
          // The first run loads and slices the network.
          if (run > 0) ms.push(performance.now() - start);
        }
      }
      return crews.map(({ ms }) => ms);
    },
    undefined,
    { headers: {} },
  );
  const [one = NaN, two = NaN] = times.map(median);
  bench.report('The example on two independent workers', two, {
    peer: 'one worker',
    theirs: one,
    target: '1.5',
  });
}
