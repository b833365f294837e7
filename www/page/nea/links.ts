/** The links behind one cell, as a network to draw. */
import type { CellLinks, LinkedGene } from '../../engine/index.js';
import type { Graph } from '../drawing/graph.js';

/** More genes than this cannot be told apart. */
const MOST_GENES = 200;

const KEYS = {
  altered: { label: 'In the sample or list', fill: '#e08214', shape: 'circle' },
  functional: { label: 'In the gene set', fill: '#74add1', shape: 'diamond' },
  both: { label: 'In both', fill: '#8e5bb5', shape: 'diamond' },
} as const;

function keyOf({ altered, functional }: LinkedGene) {
  if (altered && functional) return KEYS.both;
  return altered ? KEYS.altered : KEYS.functional;
}

/** The genes with the most links, and the edges among them. */
export function linkGraph({ genes, links }: CellLinks): Graph {
  const counts = genes.map(() => 0);
  for (const end of links.flat()) counts[end] = (counts[end] ?? 0) + 1;
  const ranked = [...genes.entries()].sort(([a], [b]) => (counts[b] ?? 0) - (counts[a] ?? 0));
  const shown = ranked.slice(0, MOST_GENES);
  const positions = new Map(shown.map(([gene], position) => [gene, position]));

  const edges = new Map<string, [number, number]>();
  for (const [from, to] of links) {
    const [a, b] = [positions.get(Math.min(from, to)), positions.get(Math.max(from, to))];
    if (a !== undefined && b !== undefined) edges.set(`${a} ${b}`, [a, b]);
  }
  return {
    nodes: shown.map(([, gene]) => ({ ...keyOf(gene), label: gene.symbol })),
    edges: [...edges.values()],
    legend: Object.values(KEYS),
  };
}
