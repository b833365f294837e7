/** The Cytoscape.js side of `<modsift-network>`, in a chunk of its own. */
import cytoscape, { type Core, type StylesheetJson } from 'cytoscape';

import { DIMMED, edgeOpacity, type Graph, LABEL_SIZE, NODE_RADIUS, type Point } from './graph.js';
import { FONT, OUTLINE } from './svg.js';

const PADDING = 24;
const LARGEST_FIT = 1.3;
/** Below this zoom, labels are too small to read. */
const READABLE = 0.5;

/** Cytoscape adds a style sheet to the host page unless it finds this id there, so a stand-in holds the id meanwhile. */
function start(container: HTMLElement): Core {
  const standIn = Object.assign(document.createElement('meta'), {
    id: '__________cytoscape_stylesheet',
  });
  document.head.append(standIn);
  try {
    return cytoscape({
      container,
      minZoom: 0.1,
      maxZoom: 4,
      userZoomingEnabled: false,
      boxSelectionEnabled: false,
      autounselectify: true,
    });
  } finally {
    standIn.remove();
  }
}

/** A network that can be panned, zoomed and rearranged. */
export class Canvas {
  private readonly cy: Core;

  constructor(
    private readonly container: HTMLElement,
    onSelect: (node: number | null) => void,
  ) {
    this.cy = start(container);
    this.cy.on('tap', ({ target }) =>
      onSelect(
        target !== this.cy && (target as cytoscape.Singular).isNode()
          ? Number((target as cytoscape.Singular).id())
          : null,
      ),
    );
    // The wheel scrolls the page until the user has clicked into the network.
    container.addEventListener('pointerdown', () => this.cy.userZoomingEnabled(true));
    container.addEventListener('mouseleave', () => this.cy.userZoomingEnabled(false));
  }

  place(graph: Graph, points: readonly Point[]): void {
    this.cy.elements().remove();
    this.restyle(graph);
    this.cy.add([
      ...points.map((position, i) => ({
        data: { id: String(i), label: '', fill: OUTLINE },
        position,
      })),
      ...graph.edges.map(([source, target]) => ({
        data: { source: String(source), target: String(target) },
      })),
    ]);
    this.fit();
  }

  /** A canvas cannot read CSS, so the theme's colours are taken from the container. */
  restyle(graph: Graph): void {
    const { color, backgroundColor } = getComputedStyle(this.container);
    const sheet: StylesheetJson = [
      {
        selector: 'node',
        style: {
          width: 2 * NODE_RADIUS,
          height: 2 * NODE_RADIUS,
          'background-color': 'data(fill)',
          'border-width': 1.5,
          'border-color': OUTLINE,
          label: 'data(label)',
          color,
          'font-family': FONT,
          'font-size': LABEL_SIZE,
          'text-valign': 'bottom',
          'text-margin-y': 2,
          'text-outline-color': backgroundColor,
          'text-outline-width': 1.5,
          'min-zoomed-font-size': 5,
        },
      },
      {
        selector: 'edge',
        style: {
          width: 1,
          'line-color': OUTLINE,
          opacity: edgeOpacity(graph),
          'curve-style': 'haystack',
        },
      },
      { selector: '.diamond', style: { shape: 'diamond' } },
      { selector: '.dashed', style: { 'border-style': 'dashed' } },
      { selector: '.dimmed', style: { opacity: DIMMED } },
      {
        selector: '.lit',
        style: { 'font-weight': 'bold', 'border-color': color, 'min-zoomed-font-size': 0 },
      },
      {
        selector: '.chosen',
        style: {
          opacity: 1,
          'border-width': 3.5,
          'border-color': color,
          'min-zoomed-font-size': 0,
        },
      },
    ];
    this.cy.style(sheet);
  }

  paint({ nodes }: Graph, lit: readonly number[], chosen: number | undefined): void {
    const bright = new Set(lit);
    this.cy.batch(() => {
      nodes.forEach(({ label, fill, shape = 'circle', dashed }, i) => {
        const emphasis = bright.has(i) ? 'lit' : 'dimmed';
        const classes = [
          shape,
          dashed && 'dashed',
          bright.size > 0 && emphasis,
          i === chosen && 'chosen',
        ];
        this.cy
          .getElementById(String(i))
          .data({ label, fill })
          .classes(classes.filter(Boolean).join(' '));
      });
    });
  }

  /** Where the nodes are now, after any dragging. */
  points(): Point[] {
    return this.cy.nodes().map((node) => node.position());
  }

  fit(): void {
    this.cy.resize().fit(undefined, PADDING);
    if (this.cy.zoom() > LARGEST_FIT) this.cy.zoom(LARGEST_FIT).center();
  }

  zoom(factor: number): void {
    this.cy.zoom({
      level: this.cy.zoom() * factor,
      renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 },
    });
  }

  pan(x: number, y: number): void {
    this.cy.panBy({ x, y });
  }

  /** Shows the whole network or, if its labels would then be too small, these nodes. */
  reveal(nodes: readonly number[]): void {
    this.fit();
    if (nodes.length === 0 || this.cy.zoom() >= READABLE) return;
    const wanted = new Set(nodes.map(String));
    const part = this.cy.nodes().filter((node) => wanted.has(node.id()));
    this.cy.fit(part, PADDING);
    if (this.cy.zoom() > 1) this.cy.zoom(1).center(part);
  }

  destroy(): void {
    this.cy.destroy();
  }
}
