/** Figures as SVG: their legends, and the files that they become. */
import { select } from 'd3';
import { html } from 'lit';

import { download } from './download.js';

/** One entry of a legend. */
export interface Key {
  label: string;
  /** A colour, or several for a ramp. */
  fill?: string | readonly string[];
  shape?: 'circle' | 'diamond';
  dashed?: boolean;
  radius?: number;
  /** The label at a ramp's far end. */
  end?: string;
}

export const FONT = 'Helvetica, Arial, sans-serif';
export const OUTLINE = '#6b7785';
const LINE_HEIGHT = 22;
const RAMP_WIDTH = 72;
/** Three pixels a point gives about 300 dots an inch in print. */
const PNG_SCALE = 3;
const PNG_MOST_PIXELS = 16_000_000;

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** The outline of a node or a legend's symbol, around the origin. */
export function outline(shape: Key['shape'], r: number): string {
  return shape === 'diamond'
    ? `M0,${-r}L${r},0L0,${r}L${-r},0Z`
    : `M${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
}

/** How wide a figure's text will be, in pixels. */
export function textWidth(text: string): number {
  ruler ??= Object.assign(
    new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D,
    { font: `12px ${FONT}` },
  );
  return Math.ceil(ruler.measureText(text).width);
}

function sizeOf(svg: SVGSVGElement): [number, number] {
  return [Number(svg.getAttribute('width')), Number(svg.getAttribute('height'))];
}

/** Adds a legend under a figure, inside its SVG, so that a download has it too. */
export function withLegend(svg: SVGSVGElement, keys: readonly Key[]): SVGSVGElement {
  const [width, height] = sizeOf(svg);
  const legend = select(svg)
    .append('g')
    .attr('font-size', 12)
    .attr('font-family', FONT)
    .attr('text-anchor', 'start')
    .attr('fill', 'currentColor');
  let [x, y] = [4, height + LINE_HEIGHT / 2 + 4];
  for (const { label, fill = 'none', shape, dashed, radius = 6, end = '' } of keys) {
    const labelWidth = textWidth(label);
    const extent =
      labelWidth + (typeof fill === 'string' ? 2 * radius + 22 : RAMP_WIDTH + textWidth(end) + 28);
    if (x > 4 && x + extent - 16 > width) [x, y] = [4, y + LINE_HEIGHT];
    const key = legend.append('g').attr('transform', `translate(${x},${y})`);
    const write = (text: string, at: number) =>
      key.append('text').attr('x', at).attr('y', 4).text(text);
    if (typeof fill === 'string') {
      key
        .append('path')
        .attr('d', outline(shape, radius))
        .attr('transform', `translate(${radius},0)`)
        .attr('fill', fill)
        .attr('stroke', OUTLINE)
        .attr('stroke-dasharray', dashed ? '3 2' : null);
      write(label, 2 * radius + 5);
    } else {
      const step = RAMP_WIDTH / fill.length;
      write(label, 0);
      fill.forEach((colour, i) =>
        key
          .append('rect')
          .attr('x', labelWidth + 5 + i * step)
          .attr('y', -5)
          .attr('width', step + 0.5)
          .attr('height', 10)
          .attr('fill', colour),
      );
      write(end, labelWidth + RAMP_WIDTH + 10);
    }
    x += extent;
  }
  const total = y + LINE_HEIGHT / 2;
  select(svg).attr('height', total).attr('viewBox', `0 0 ${width} ${total}`);
  return svg;
}

/** A figure as the text of an SVG file: dark on white, whatever the page's theme. */
export function svgText(figure: SVGSVGElement): string {
  const svg = select(figure.cloneNode(true) as SVGSVGElement)
    .attr('color', '#1c2530')
    .attr('font-family', FONT);
  svg
    .insert('rect', ':first-child')
    .attr('width', '100%')
    .attr('height', '100%')
    .attr('fill', '#fff');
  // XML has no way to write most control characters, and a gene's name may hold one.
  return new XMLSerializer()
    .serializeToString(svg.node() as SVGSVGElement)
    .replace(/\p{Cc}/gu, ' ');
}

function svgBlob(figure: SVGSVGElement): Blob {
  return new Blob([svgText(figure)], { type: 'image/svg+xml' });
}

/** A figure as a PNG file, at print resolution. */
export async function png(figure: SVGSVGElement): Promise<Blob> {
  const [width, height] = sizeOf(figure);
  const scale = Math.min(PNG_SCALE, Math.sqrt(PNG_MOST_PIXELS / (width * height)));
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svgBlob(figure)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** The two buttons that download a figure. */
export function figureButtons(name: string, label: string, figure: () => SVGSVGElement) {
  return html`<span>
    <button
      class="quiet"
      aria-label="Download SVG: ${label}"
      @click=${() => download(`${name}.svg`, svgBlob(figure()))}
    >
      SVG
    </button>
    <button
      class="quiet"
      aria-label="Download PNG: ${label}"
      @click=${async () => download(`${name}.png`, await png(figure()))}
    >
      PNG
    </button>
  </span>`;
}
