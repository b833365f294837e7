/** What the page calls a term, a module and their figures. */
import { sort } from 'd3';

import type { AnalysisResult, GeneResult, ModuleResult, ModuleTerm } from '../../engine/index.js';
import { capitalized } from '../shared/format.js';

interface Named {
  id: string;
  name: string;
}

const NAMED_GENES = 3;

export function termName({ id, name }: Named): string {
  return capitalized(name || id);
}

/** With its identifier, for a figure that is seen away from the page. */
export function fullName(term: Named): string {
  return term.name && term.name !== term.id ? `${termName(term)} (${term.id})` : term.id;
}

export function histogramTitle(term: Named): string {
  return `${fullName(term)} on shuffled data`;
}

/** Active genes first, and the most significant first among them. */
export function ranked(genes: readonly GeneResult[]): GeneResult[] {
  return sort(
    genes,
    ({ active }) => !active,
    ({ p, q }) => p ?? q,
  );
}

export function leadingGenes({ genes }: ModuleResult): string {
  return (
    ranked(genes)
      .slice(0, NAMED_GENES)
      .map(({ symbol }) => symbol)
      .join(', ') + (genes.length > NAMED_GENES ? ', …' : '')
  );
}

/** A module's `best_term`, as the tables have it, or, if it has none, its leading genes. */
export function moduleName({ terms, modules }: AnalysisResult, module: ModuleResult): string {
  const confirmed = ({ term }: ModuleTerm) =>
    terms[term]?.confirmed && modules[terms[term].module] === module;
  const own =
    module.terms.find(confirmed) ??
    module.terms.find(({ validated }) => validated) ??
    module.terms[0];
  const best = terms[own?.term ?? -1];
  return best ? termName(best) : leadingGenes(module);
}

export function moduleTitle(result: AnalysisResult, position: number): string {
  const module = result.modules[position];
  return `Module ${position + 1}: ${module ? moduleName(result, module) : ''}`;
}
