/** A small network as SVG, the same on the screen and in a download. */
import { create, extent, rollup, sort } from 'd3';

import { type Key, outline, withLegend } from './legend.js';
import { blank, FONT, OUTLINE } from './svg.js';

export interface GraphNode extends Pick<Key, 'shape' | 'dashed'> {
  label: string;
  fill: string;
}

type Edge = readonly [number, number];

export interface Graph {
  nodes: readonly GraphNode[];
  /** Pairs of positions in `nodes`. */
  edges: readonly Edge[];
  legend: readonly Key[];
}

export interface Point {
  x: number;
  y: number;
}

/** The nodes that stand out. If any is lit, the others are dimmed. */
export interface Emphasis {
  lit: ReadonlySet<number>;
  chosen?: number | undefined;
}

const NODE_RADIUS = 11;
const LABEL_SIZE = 12;
/** Below this zoom the labels stop shrinking, and those that would collide are left out. */
export const READABLE = 0.7;
const LETTER_WIDTH = 0.7;
const DIMMED = 0.22;
const MARGIN = 40;
const LEAST_WIDTH = 480;
const ORIGIN = { x: 0, y: 0 };

/** The middle and the size of the box around some nodes and their labels. */
export function bounds(points: readonly Point[]) {
  const [left = 0, right = 0] = extent(points, ({ x }) => x);
  const [top = 0, bottom = 0] = extent(points, ({ y }) => y);
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: Math.ceil(right - left + 2 * MARGIN),
    height: Math.ceil(bottom - top + 2 * MARGIN),
  };
}

/** A network's elements. The datum of each node and label is its position in the graph. */
export class Scene {
  readonly root = create('svg:g').attr('stroke', OUTLINE).attr('fill', 'none');
  private readonly edges = this.root.append('g').attr('class', 'edges');
  private readonly strongEdges = this.root.append('g').attr('class', 'edges');
  readonly nodes = this.root.append('g').attr('class', 'nodes');
  private readonly labels = this.root
    .append('g')
    .attr('class', 'labels')
    .attr('font-family', FONT)
    .attr('text-anchor', 'middle')
    .attr('fill', 'currentColor')
    .attr('stroke', 'none');

  constructor(
    public graph: Graph,
    readonly points: readonly Point[],
    public emphasis: Emphasis,
  ) {}

  private place(node: number): string {
    const { x, y } = this.points[node] ?? ORIGIN;
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  }

  private opacity(node: number): number | null {
    const { lit, chosen } = this.emphasis;
    return lit.size === 0 || lit.has(node) || node === chosen ? null : DIMMED;
  }

  /** Draws all of it, or brings it up to date. */
  draw(zoom = 1): void {
    const { nodes } = this.graph;
    const { lit, chosen } = this.emphasis;
    this.drawEdges();
    this.nodes
      .selectAll('path')
      .data(nodes.keys())
      .join('path')
      .attr('transform', (i) => `translate(${this.place(i)})`)
      .attr('d', (i) => outline(nodes[i]?.shape, NODE_RADIUS))
      .attr('fill', (i) => nodes[i]?.fill ?? null)
      .attr('fill-opacity', (i) => this.opacity(i))
      .attr('stroke', (i) => (lit.has(i) || i === chosen ? 'currentColor' : null))
      .attr('stroke-opacity', (i) => this.opacity(i))
      .attr('stroke-width', (i) => (i === chosen ? 3.5 : 1.5))
      .attr('stroke-dasharray', (i) =>
        nodes[i]?.dashed ? `${NODE_RADIUS * 0.55} ${NODE_RADIUS * 0.5}` : null,
      );
    this.drawLabels(zoom);
  }

  private drawEdges(): void {
    const { edges } = this.graph;
    const { lit, chosen } = this.emphasis;
    const strong = edges.filter(
      ([a, b]) => (lit.has(a) && lit.has(b)) || a === chosen || b === chosen,
    );
    const draw = (layer: typeof this.edges, some: readonly Edge[], strength: number) => {
      // An element for each edge is slow to make, and one path for all is slow to paint.
      const fans = rollup(
        some,
        (fan) => fan.map(([a, b]) => `M${this.place(a)}L${this.place(b)}`).join(''),
        ([a]) => a,
      );
      // Edges fade as they crowd, so that the nodes of a dense module stay readable.
      const opacity = Math.max(0.14, Math.min(0.6, 6 / Math.sqrt(some.length + 1)));
      layer
        .attr('stroke-opacity', (strength * opacity).toFixed(2))
        .selectAll('path')
        .data(fans.values())
        .join('path')
        .attr('d', (path) => path);
    };
    draw(this.edges, edges, lit.size > 0 ? 0.3 : 1);
    draw(this.strongEdges, strong, 0.8);
  }

  /** The labels that fit at this size: the chosen node's first, then circles, by their edges. */
  private uncrowded(size: number): number[] {
    const { nodes, edges } = this.graph;
    const degrees = nodes.map(() => 0);
    for (const end of edges.flat()) degrees[end] = (degrees[end] ?? 0) + 1;
    const candidates = sort(
      [...nodes.keys()].filter((i) => this.opacity(i) === null),
      (i) => i !== this.emphasis.chosen,
      (i) => nodes[i]?.shape === 'diamond',
      (i) => -(degrees[i] ?? 0),
    );
    const boxes: (Point & { node: number; reach: number })[] = [];
    for (const node of candidates) {
      const { x, y } = this.points[node] ?? ORIGIN;
      const reach = (LETTER_WIDTH * size * ((nodes[node]?.label.length ?? 0) + 1)) / 2;
      const collides = boxes.some(
        (box) => Math.abs(box.y - y) < 1.5 * size && Math.abs(box.x - x) < box.reach + reach,
      );
      if (!collides) boxes.push({ node, x, y, reach });
    }
    return boxes.map(({ node }) => node);
  }

  drawLabels(zoom: number): void {
    const { nodes } = this.graph;
    const size = LABEL_SIZE * Math.max(1, READABLE / zoom);
    this.labels
      .attr('font-size', size)
      .selectAll('text')
      .data(zoom < READABLE ? this.uncrowded(size) : nodes.keys())
      .join('text')
      .attr('transform', (i) => `translate(${this.place(i)})`)
      .attr('y', NODE_RADIUS + size)
      .attr('fill-opacity', (i) => this.opacity(i))
      .attr('font-weight', (i) => (this.emphasis.lit.has(i) ? 'bold' : null))
      .text((i) => nodes[i]?.label ?? '');
  }
}

/** The network as a figure, with every label and its legend. */
export function graphSvg(graph: Graph, points: readonly Point[], lit: readonly number[] = []) {
  const box = bounds(points);
  const width = Math.max(LEAST_WIDTH, box.width);
  const scene = new Scene(graph, points, { lit: new Set(lit) });
  scene.draw();
  const shift = [width / 2 - box.x, box.height / 2 - box.y].map(Math.round);
  const svg = blank(width, box.height);
  svg.append(scene.root.attr('transform', `translate(${shift.join()})`).node() as Element);
  return withLegend(svg, graph.legend);
}
