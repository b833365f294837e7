// Whole commands from a cold start on STRING: slicing, then DOMINO, beside the authors' two.

import { copyFileSync } from 'node:fs';

import { median } from './harness.mjs';

/** @param {import('./harness.mjs').Bench} bench */
export default function (bench) {
  // Under a name of its own, so that the authors' tool finds no cache beside it.
  copyFileSync(bench.plain('networks/string.sif.gz'), bench.scratch('cold.sif'));
  /** @param {string} who */
  const flags = (who) => [
    '-a',
    bench.activeGenes('tnfa'),
    '-n',
    'cold.sif',
    '-s',
    `${who}.txt`,
    '-o',
    who,
    '-v',
    'false',
  ];

  const ours = Array.from(
    { length: 9 },
    () =>
      bench.time(bench.binary, ['slice', 'cold.sif', '--out', 'ours.txt']).ms +
      bench.time(bench.binary, ['domino', ...flags('ours')]).ms,
  );
  const theirs =
    bench.time(bench.peer('domino', 'slicer'), ['-n', 'cold.sif', '-o', 'theirs.txt']).ms +
    bench.time(bench.peer('domino', 'domino'), flags('theirs')).ms;
  bench.report('`slice`, then `domino`, on STRING, cold', median(ours), {
    peer: '`slicer`, then `domino`',
    theirs,
    target: '200',
  });
}
