/** A module as a network: shape for a gene's role, colour for one of its numbers, a dashed outline if it is unstable. */
import {
  interpolatePurples,
  interpolateRdBu,
  interpolateYlOrBr,
  max,
  quantile,
  quantize,
} from 'd3';

import type { AnalysisResult, GeneResult, ModuleResult } from '../../engine/index.js';
import type { Graph } from '../drawing/graph.js';
import type { Key } from '../drawing/legend.js';
import { type Figure, rounded } from '../shared/format.js';

/** A way to colour genes. */
export interface Colouring {
  title: string;
  fill: (gene: GeneResult) => string;
  legend: Key[];
}

const UNMEASURED = '#b9c0c8';
const ACTIVE = '#4a9cc2';
const RAMP_STEPS = 18;
const STABLE = 0.5;
// A few extreme values would leave every other gene pale, so the scales stop short of them.
const SATURATING_SHARE = 0.95;
const HIGHEST_SCORE = 20;

function ramp(
  title: string,
  value: (gene: GeneResult) => Figure,
  [low, high]: [number, number],
  colour: (t: number) => string,
  [label, end]: [string, string],
): Colouring {
  return {
    title,
    fill: (gene) => {
      const figure = value(gene) ?? null;
      return figure === null
        ? UNMEASURED
        : colour(Math.max(0, Math.min(1, (figure - low) / (high - low))));
    },
    legend: [{ label, end, fill: quantize(colour, RAMP_STEPS) }],
  };
}

/** The colourings for which a result has numbers, the most telling first. Their scales span all of its modules. */
export function colourings({ modules }: AnalysisResult): [Colouring, ...Colouring[]] {
  const genes = modules.flatMap((module) => module.genes);
  const all: Colouring[] = [];
  const change = quantile(genes, SATURATING_SHARE, ({ foldChange }) => Math.abs(foldChange ?? NaN));
  if (change) {
    const labels: [string, string] = [
      `log₂ fold change ≤ ${rounded(-change)}`,
      `≥ ${rounded(change)}`,
    ];
    all.push(
      ramp(
        'Fold change',
        (gene) => gene.foldChange,
        [-change, change],
        (t) => interpolateRdBu(0.94 - 0.88 * t),
        labels,
      ),
    );
  }
  const score = ({ q }: GeneResult) =>
    typeof q === 'number' ? Math.min(HIGHEST_SCORE, -Math.log10(q)) : null;
  const best = Math.ceil(max(genes, score) ?? 0);
  if (best) {
    all.push(
      ramp('Significance', score, [0, best], (t) => interpolateYlOrBr(0.85 * t), [
        '−log₁₀ adjusted p 0',
        `${best}${best === HIGHEST_SCORE ? '+' : ''}`,
      ]),
    );
  }
  all.push({ title: 'Role', fill: ({ active }) => (active ? ACTIVE : '#fff'), legend: [] });
  if (genes.some(({ stability }) => typeof stability === 'number')) {
    all.push(
      ramp(
        'Stability',
        (gene) => gene.stability,
        [0, 1],
        (t) => interpolatePurples(0.85 * t),
        ['Recurs in 0%', '100% of slicings'],
      ),
    );
  }
  return all as [Colouring, ...Colouring[]];
}

export function moduleGraph({ genes, edges }: ModuleResult, { fill, legend }: Colouring): Graph {
  const nodes = genes.map((gene) => ({
    label: gene.symbol,
    fill: fill(gene),
    shape: gene.active ? ('circle' as const) : ('diamond' as const),
    dashed: (gene.stability ?? 1) < STABLE,
  }));
  const keys: Key[] = [
    { label: 'Active', fill: legend.length > 0 ? 'none' : ACTIVE },
    { label: 'Connecting', shape: 'diamond' },
  ];
  if (nodes.some((node) => node.dashed))
    keys.push({ label: 'Recurs in under half of slicings', dashed: true });
  if (nodes.some((node) => node.fill === UNMEASURED))
    keys.push({ label: 'No value', fill: UNMEASURED });
  return { nodes, edges, legend: [...keys, ...legend] };
}
