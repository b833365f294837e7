/** A window on a network, which the user can pan, zoom and rearrange. */
import { type D3DragEvent, type D3ZoomEvent, drag, select, zoom, zoomIdentity } from 'd3';

import { bounds, type Point, READABLE, type Scene } from './graph.js';

const LARGEST_FIT = 1.3;
/** In pixels, for the labels of a large network, which do not shrink with it. */
const PADDING = 20;

/** The node that an event is about. */
function nodeAt({ target }: Event): number | null {
  const datum = select(target as Element).datum();
  return typeof datum === 'number' ? datum : null;
}

export class Viewport {
  scene?: Scene;
  size = { width: 0, height: 0 };
  private scale = 1;
  /** The wheel and one finger scroll the page, until the user has clicked into the network. */
  private engaged = false;
  private readonly svg;
  private readonly gestures = zoom<SVGSVGElement, unknown>()
    .extent(() => [
      [0, 0],
      [this.size.width, this.size.height],
    ])
    .scaleExtent([0.05, 4])
    .clickDistance(3)
    .filter((event: MouseEvent | TouchEvent) => {
      if ('touches' in event) return this.engaged || event.touches.length > 1;
      return event.type === 'wheel' ? this.engaged || event.ctrlKey : event.button === 0;
    })
    .on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      this.scene?.root.attr('transform', transform.toString());
      if (transform.k !== this.scale) this.scene?.drawLabels(transform.k);
      this.scale = transform.k;
    });

  constructor(svg: SVGSVGElement, onSelect: (node: number | null) => void) {
    this.svg = select(svg)
      .on('mousedown', () => (this.engaged = true), { capture: true })
      .on('mouseleave', () => (this.engaged = false))
      .on('click', (event: Event) => onSelect(nodeAt(event)))
      .call(this.gestures);
  }

  show(scene: Scene): void {
    this.scene?.root.remove();
    this.scene = scene;
    this.svg.append(() => scene.root.node());
    const dragging = drag<SVGGElement, undefined, Point | undefined>()
      .touchable(false)
      .clickDistance(3)
      .subject(({ sourceEvent }: { sourceEvent: Event }) => scene.points[nodeAt(sourceEvent) ?? -1])
      .on('drag', ({ subject, x, y }: D3DragEvent<SVGGElement, undefined, Point>) => {
        Object.assign(subject, { x, y });
        this.draw();
      });
    scene.nodes.call(dragging);
  }

  draw(): void {
    this.scene?.draw(this.scale);
  }

  /** Shows the whole network or, if that is too large to read, these nodes. */
  frame(nodes: ReadonlySet<number> = new Set()): void {
    const { width, height } = this.size;
    if (!this.scene || width === 0) return;
    const fitting = (points: readonly Point[]) => {
      const box = bounds(points);
      const scale = Math.min(
        LARGEST_FIT,
        (width - PADDING) / box.width,
        (height - PADDING) / box.height,
      );
      return zoomIdentity
        .translate(width / 2, height / 2)
        .scale(scale)
        .translate(-box.x, -box.y);
    };
    const whole = fitting(this.scene.points);
    const part = whole.k < READABLE ? this.scene.points.filter((_, i) => nodes.has(i)) : [];
    this.gestures.transform(this.svg, part.length > 0 ? fitting(part) : whole);
  }

  zoom(factor: number): void {
    this.gestures.scaleBy(this.svg, factor);
  }

  /** By so many pixels. */
  pan(x: number, y: number): void {
    this.gestures.translateBy(this.svg, x / this.scale, y / this.scale);
  }
}
