import * as Plot from '@observablehq/plot';

import { type Key, withLegend } from './legend.js';
import { FONT } from './svg.js';

/** An Observable Plot as one bare SVG. Give no `title`, `caption` or `legend` option, which would wrap it in HTML. */
export function plot(options: Plot.PlotOptions, legend: readonly Key[] = []): SVGSVGElement {
  const svg = Plot.plot(options) as SVGSVGElement;
  // Plot's style sheet assumes a white page, and ARIA forbids labels on plain groups.
  svg.querySelector('style')?.remove();
  for (const part of svg.querySelectorAll('[aria-label]')) part.removeAttribute('aria-label');
  svg.setAttribute('font-family', FONT);
  svg.setAttribute('font-size', '12');
  return legend.length > 0 ? withLegend(svg, legend) : svg;
}
