/** A small network to draw: where its nodes go, and its picture as SVG. */
import {
  create,
  extent,
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
} from 'd3';

import { nextTask } from './events.js';
import { FONT, type Key, outline, OUTLINE, withLegend } from './svg.js';

export interface GraphNode extends Pick<Key, 'shape' | 'dashed'> {
  label: string;
  fill: string;
}

export interface Graph {
  nodes: readonly GraphNode[];
  /** Pairs of positions in `nodes`. */
  edges: readonly (readonly [number, number])[];
  legend: readonly Key[];
}

export interface Point {
  x: number;
  y: number;
}

export const NODE_RADIUS = 11;
export const LABEL_SIZE = 12;
export const DIMMED = 0.22;
const MARGIN = 45;
const LEAST_WIDTH = 480;
/** How long the layout may keep the page from answering. */
const SLICE_MS = 20;

/** Edges fade as they crowd, so that the nodes of a dense module stay readable. */
export function edgeOpacity({ edges }: Graph): number {
  return Math.max(0.14, Math.min(0.6, 6 / Math.sqrt(edges.length + 1)));
}

/** Places the nodes. D3's forces are seeded, so one network always gives one figure. */
export async function layOut({ nodes, edges }: Graph, signal?: AbortSignal): Promise<Point[]> {
  // D3 gives a node whose position is NaN its starting place.
  const points = nodes.map(() => ({ x: NaN, y: NaN }));
  const simulation = forceSimulation(points)
    .force('link', forceLink(edges.map(([source, target]) => ({ source, target }))).distance(55))
    .force('charge', forceManyBody().strength(-260))
    .force('collide', forceCollide(29))
    .force('x', forceX().strength(0.06))
    .force('y', forceY().strength(0.09))
    .alphaDecay(0.035)
    .stop();
  while (simulation.alpha() > simulation.alphaMin()) {
    await nextTask();
    signal?.throwIfAborted();
    const end = performance.now() + SLICE_MS;
    while (simulation.alpha() > simulation.alphaMin() && performance.now() < end) simulation.tick();
  }
  return points.map(({ x, y }) => ({ x, y }));
}

/** The network as a figure. If some nodes are `lit`, the others are dimmed. */
export function graphSvg(
  graph: Graph,
  points: readonly Point[],
  lit: readonly number[] = [],
): SVGSVGElement {
  const [left = 0, right = 0] = extent(points, ({ x }) => x);
  const [top = 0, bottom = 0] = extent(points, ({ y }) => y);
  const width = Math.ceil(Math.max(LEAST_WIDTH, right - left + 2 * MARGIN));
  const svg = create('svg')
    .attr('width', width)
    .attr('height', Math.ceil(bottom - top + 2 * MARGIN));
  const places = points.map(
    ({ x, y }) => `${(x + (width - left - right) / 2).toFixed(1)},${(y - top + MARGIN).toFixed(1)}`,
  );
  svg
    .append('g')
    .attr('stroke', OUTLINE)
    .attr('stroke-opacity', edgeOpacity(graph))
    .selectAll('path')
    .data(graph.edges)
    .join('path')
    .attr('d', (ends) => `M${ends.map((end) => places[end]).join('L')}`);
  const nodes = svg
    .append('g')
    .attr('font-family', FONT)
    .attr('font-size', LABEL_SIZE)
    .attr('text-anchor', 'middle')
    .selectAll('g')
    .data(graph.nodes)
    .join('g')
    .attr('transform', (_, i) => `translate(${places[i] ?? ''})`)
    .attr('opacity', (_, i) => (lit.length === 0 || lit.includes(i) ? null : DIMMED));
  nodes
    .append('path')
    .attr('d', ({ shape }) => outline(shape, NODE_RADIUS))
    .attr('fill', ({ fill }) => fill)
    .attr('stroke', OUTLINE)
    .attr('stroke-width', 1.5)
    .attr('stroke-dasharray', ({ dashed }) => (dashed ? '3 2' : null));
  nodes
    .append('text')
    .attr('y', NODE_RADIUS + LABEL_SIZE)
    .attr('fill', 'currentColor')
    .text(({ label }) => label);
  return withLegend(svg.node() as SVGSVGElement, graph.legend);
}

/** A legend by itself. */
export function legendSvg(keys: readonly Key[], width: number): SVGSVGElement {
  return withLegend(
    create('svg').attr('width', width).attr('height', 0).node() as SVGSVGElement,
    keys,
  );
}
