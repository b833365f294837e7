// The Steiner trees of the reference instances, beside pcst_fast.

import { NETWORKS } from './harness.mjs';

/** @param {import('./harness.mjs').Bench} bench */
export default function (bench) {
  const files = NETWORKS.map((name) => bench.reference(`pcst/${name}.jsonl`));
  const ours = bench.cargoBench('steiner', files);
  const theirs = bench.python('domino', 'pcst.py', files);
  const share = ((100 * ours.objective) / theirs.objective).toFixed(2);
  bench.report(`Steiner trees, native (objective ${share}% of the peer's)`, ours.ms, {
    peer: 'pcst_fast',
    theirs: theirs.ms,
    target: '3',
  });
}
