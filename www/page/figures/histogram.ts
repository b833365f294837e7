import * as Plot from '@observablehq/plot';

import type { NullHistogram } from '../../engine/index.js';
import { plot } from '../drawing/plot.js';
import { count } from '../shared/format.js';

const SHUFFLED = '#97a3b0';
const REAL = '#d55e00';

/** A term's scores on shuffled data, with its real score marked. */
export function nullHistogram(
  { below, start, width: step, counts, atLeast }: NullHistogram,
  score: number,
  width: number,
): SVGSVGElement {
  const bins = [
    { from: 0, to: start, runs: below },
    ...counts.map((runs, i) => ({ from: start + i * step, to: start + (i + 1) * step, runs })),
  ];
  // A bar that crossed the real score would suggest that some shuffle reached it.
  const limit = atLeast === 0 ? score : Infinity;
  const filled = bins
    .filter(({ runs }) => runs > 0)
    .map((bin) => ({ ...bin, to: Math.min(limit, bin.to) }));
  const tallest = Math.max(10, ...bins.map(({ runs }) => runs));
  return plot({
    width,
    height: Math.max(200, Math.round(width * 0.33)),
    marginTop: 26,
    marginLeft: 52,
    marginBottom: 42,
    x: {
      label: 'Score (−log₁₀ p)',
      labelAnchor: 'center',
      labelOffset: 37,
      labelArrow: 'none',
      domain: [0, 1.04 * Math.max(score, ...filled.map(({ to }) => to))],
    },
    // Most shuffles leave a term unenriched, and on a linear axis that one bar would hide the tail.
    y: {
      type: 'symlog',
      label: 'Shuffles (log scale)',
      labelArrow: 'none',
      domain: [0, tallest],
      ticks: [0, 1, 10, 1e2, 1e3, 1e4, 1e5, 1e6].filter((tick) => tick <= tallest),
      tickFormat: count,
      grid: true,
    },
    marks: [
      Plot.rectY(filled, {
        x1: 'from',
        x2: 'to',
        y1: 0,
        y2: 'runs',
        fill: SHUFFLED,
        insetLeft: 0.5,
        title: ({ runs }: { runs: number }) => count(runs),
      }),
      Plot.ruleY([0]),
      Plot.ruleX([score], { stroke: REAL, strokeWidth: 2.5 }),
      Plot.text([score], {
        x: (x: number) => x,
        text: () => 'Real data',
        frameAnchor: 'top',
        textAnchor: 'end',
        dx: -6,
        fontWeight: 'bold',
      }),
    ],
  });
}
