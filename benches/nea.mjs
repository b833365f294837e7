// Network enrichment on STRING in Chromium, beside the sparse-matrix peer on the same files.

import { readFileSync, writeFileSync } from 'node:fs';

import { randomLcg, shuffler } from 'd3';

/** Functional sets by altered sets, and how often each size is timed. */
const SIZES = [
  { rows: 330, columns: 330, runs: 15 },
  { rows: 5000, columns: 1000, runs: 3 },
];
const GENES_PER_SAMPLE = 100;

/** @param {string} file */
function table(file) {
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  return lines.map((line) => line.split('\t'));
}

/**
 * Like the peer, this takes the best run. Unlike it, each run reads a new file of altered sets,
 * computes the calibrated test too, and ends with the matrices in the page.
 * @param {{ modsift: any, files: Record<string, File>, argument: number }} given
 */
async function timeInPage({ modsift, files: { network, geneSets, sets }, argument: runs }) {
  const engine = await modsift.createEngine({ threads: 2 });
  const lines = (await sets.text()).trimEnd().split('\n');
  await engine.nea({ network, geneSets, sets: new File([lines[0]], 'first.gmt') });
  const times = [];
  for (let run = 0; run < runs; run++) {
    const renamed = new File([lines.map((line) => `${run}${line}\n`).join('')], 'sets.gmt');
    const start = performance.now();
    await engine.nea({ network, geneSets, sets: renamed });
    times.push(performance.now() - start);
  }
  engine.close();
  return times;
}

/** @param {import('./harness.mjs').Bench} bench */
export default async function (bench) {
  const shuffle = shuffler(randomLcg(1));
  const network = bench.plain('networks/string.sif.gz');
  const edges = table(network).slice(1);
  const genes = [...new Set(edges.flatMap(([from, , to]) => [from, to]))];
  const terms = table(bench.plain('emp/go_bp.ensembl.gmt.gz'));
  const usual = terms.filter((term) => term.length - 2 >= 10 && term.length - 2 <= 500);

  for (const { rows, columns, runs } of SIZES) {
    /** @type {(name: string, lines: string[][]) => string} */
    const write = (name, lines) => {
      const gmt = lines.map(([, , ...members], i) => [name + i, 'na', ...members].join('\t'));
      writeFileSync(bench.scratch(`${name}.gmt`), `${gmt.join('\n')}\n`);
      return bench.scratch(`${name}.gmt`);
    };
    shuffle(usual);
    const geneSets = write(
      'term',
      Array.from({ length: rows }, (_, i) => usual[i % usual.length]),
    );
    const sets = write(
      'sample',
      Array.from({ length: columns }, () => shuffle(genes).slice(0, GENES_PER_SAMPLE + 2)),
    );

    const peer = [bench.reference('nea/scipy_nea.py'), network, sets, geneSets];
    const { output } = bench.time(bench.peer('scipy'), peer);
    const theirs = 1000 * Number(/compute_s (\S+)/.exec(output)?.[1]);
    const times = await bench.inChromium({ network, geneSets, sets }, timeInPage, runs);
    const beside = { peer: 'scipy, compute only', theirs };
    const work = `NEA, ${rows} x ${columns} on STRING, Chromium, 2 threads`;
    bench.report(work, Math.min(...times), { ...beside, target: '2' });
    bench.report(`${work}, first run`, times[0], beside);
  }
}
