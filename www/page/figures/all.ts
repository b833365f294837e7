/** Every figure of a result, for the report and the zip. */
import type { AnalysisResult } from '../../engine/index.js';
import { moduleName } from '../results/cards.js';
import { leading } from '../results/grades.js';
import { PRINT_WIDTH } from '../shared/figure.js';
import { graphSvg, layOut } from '../shared/graph.js';
import { png, svgText } from '../shared/svg.js';
import { nullHistogram } from './histogram.js';
import { colourings, moduleGraph } from './module.js';
import { topTerms } from './terms.js';

const HISTOGRAMS = 3;

interface Drawn {
  name: string;
  caption: string;
  svg: SVGSVGElement;
}

async function* drawings(result: AnalysisResult, signal: AbortSignal): AsyncGenerator<Drawn> {
  if (result.terms.length > 0) {
    yield {
      name: 'top-terms',
      caption: 'The top terms, with similar ones folded.',
      svg: topTerms(result, PRINT_WIDTH),
    };
  }
  for (const [i, { term }] of leading(result, HISTOGRAMS).entries()) {
    if (!term.null) continue;
    const caption = `Scores of “${term.name}” on shuffled data, with the real score marked.`;
    yield {
      name: `null-histogram-${i + 1}`,
      caption,
      svg: nullHistogram(term.null, term.score, PRINT_WIDTH),
    };
  }
  const [colouring] = colourings(result);
  for (const [i, module] of result.modules.entries()) {
    const graph = moduleGraph(module, colouring);
    yield {
      name: `module-${i + 1}`,
      caption: `Module ${i + 1}: ${moduleName(result, module)}`,
      svg: graphSvg(graph, await layOut(graph, signal)),
    };
  }
}

/** The figures as the engine takes them. PNG is slow to make, so it is made on request. */
export async function allFigures(result: AnalysisResult, withPng: boolean, signal: AbortSignal) {
  const figures = [];
  for await (const { svg, ...names } of drawings(result, signal)) {
    figures.push({ ...names, svg: svgText(svg), png: withPng ? await png(svg) : undefined });
  }
  return figures;
}
