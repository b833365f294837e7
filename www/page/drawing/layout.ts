/** Where the nodes of a network go. */
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3';

import { nextTask } from '../shared/events.js';
import type { Graph, Point } from './graph.js';

const TICKS = 120;
/** Nodes may pass through each other until so many ticks are left, which untangles them sooner. */
const SOLID_TICKS = 45;
/** How long the layout may keep the page from answering. */
const SLICE_MS = 10;
const MOST_KEPT = 200;

const kept = new Map<string, Point[]>();

/** Equal for networks that differ only in their colours and shapes. */
export function structureOf({ nodes, edges }: Graph): string {
  return JSON.stringify([nodes.map(({ label }) => label), edges]);
}

async function simulate({ nodes, edges }: Graph, signal: AbortSignal): Promise<Point[]> {
  // D3 gives a node whose position is NaN its starting place.
  const points = nodes.map(() => ({ x: NaN, y: NaN }));
  const simulation = forceSimulation(points)
    .force('link', forceLink(edges.map(([source, target]) => ({ source, target }))).distance(55))
    .force('charge', forceManyBody().strength(-260).theta(1.2))
    .force('x', forceX().strength(0.06))
    .force('y', forceY().strength(0.08))
    .alphaDecay(1 - 0.005 ** (1 / TICKS))
    .stop();
  for (let left = TICKS, pause = 0; left > 0; left--) {
    if (performance.now() > pause) {
      await nextTask();
      signal.throwIfAborted();
      pause = performance.now() + SLICE_MS;
    }
    if (left === SOLID_TICKS) simulation.force('collide', forceCollide(29));
    simulation.tick();
  }
  return points;
}

/**
 * Places the nodes. D3's forces are seeded, so one network always gives one figure. The points are
 * kept and shared, so a node that the user drags stays there, in the downloads too.
 */
export async function layOut(graph: Graph, signal: AbortSignal): Promise<Point[]> {
  const structure = structureOf(graph);
  const points = kept.get(structure) ?? (await simulate(graph, signal));
  kept.delete(structure);
  kept.set(structure, points);
  const [oldest = ''] = kept.keys();
  if (kept.size > MOST_KEPT) kept.delete(oldest);
  return points;
}
