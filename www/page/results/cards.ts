import { sort } from 'd3';
import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';

import type { AnalysisResult, GeneResult, ModuleResult, ModuleTerm } from '../../generated/core.js';
import { emit } from '../shared/events.js';
import { capitalized, count, plural } from '../shared/format.js';
import { theme } from '../shared/theme.js';
import { MEANING } from './glossary.js';
import { gradeOf } from './grades.js';
import { gradeMark, stabilityMark } from './marks.js';

const NAMED_GENES = 3;

/** Active genes first, and the most significant first among them. */
export function ranked(genes: readonly GeneResult[]): GeneResult[] {
  return sort(
    genes,
    ({ active }) => !active,
    ({ p, q }) => p ?? q,
  );
}

function leadingGenes({ genes }: ModuleResult): string {
  return (
    ranked(genes)
      .slice(0, NAMED_GENES)
      .map(({ symbol }) => symbol)
      .join(', ') + (genes.length > NAMED_GENES ? ', …' : '')
  );
}

/** A module's best term of the best grade or, if it has none, its leading genes. */
export function moduleName({ terms, modules }: AnalysisResult, module: ModuleResult): string {
  const confirmed = ({ term }: ModuleTerm) =>
    terms[term]?.confirmed && modules[terms[term].module] === module;
  const own =
    module.terms.find(confirmed) ??
    module.terms.find(({ validated }) => validated) ??
    module.terms[0];
  const best = terms[own?.term ?? -1];
  return best ? capitalized(best.name || best.id) : leadingGenes(module);
}

/** A card for each module. Fires `select` with a module's position. */
@customElement('modsift-cards')
export class Cards extends LitElement {
  @property({ attribute: false }) result!: AnalysisResult;
  @property({ attribute: false }) selected = 0;

  static override styles = [
    theme,
    css`
      ul {
        position: relative;
        display: flex;
        gap: 10px;
        margin: -3px;
        padding: 3px 3px 8px;
        overflow-x: auto;
        list-style: none;
      }
      li {
        display: flex;
        flex: 0 0 232px;
        min-width: 0;
      }
      button {
        display: flex;
        flex: 1;
        flex-direction: column;
        gap: 3px;
        min-width: 0;
        padding: 10px 13px;
        border-color: var(--line);
        border-radius: var(--radius);
        font-weight: 400;
        text-align: left;
      }
      button[aria-pressed='true'] {
        border-color: var(--accent);
        box-shadow: inset 0 0 0 1px var(--accent);
        background: var(--tint);
      }
      strong {
        display: -webkit-box;
        height: 2.6em;
        overflow: hidden;
        font-weight: 600;
        line-height: 1.3;
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 2;
      }
      .genes {
        flex: 1;
        width: 100%;
        overflow: hidden;
        font-size: 0.87em;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .help {
        display: flex;
        justify-content: space-between;
        gap: 6px;
        width: 100%;
        white-space: nowrap;
      }
    `,
  ];

  override updated(changed: PropertyValues): void {
    const list = this.renderRoot.querySelector('ul');
    const card = list?.children[this.selected] as HTMLElement | undefined;
    if (changed.get('selected') === undefined || !list || !card) return;
    // scrollIntoView would scroll the page as well.
    list.scrollLeft = Math.max(
      Math.min(list.scrollLeft, card.offsetLeft - 3),
      card.offsetLeft + card.offsetWidth + 3 - list.clientWidth,
    );
  }

  /** A verdict belongs to the module in which the term scores best. */
  private verdict(position: number, module: ModuleResult) {
    const own = this.result.terms.filter((term) => term.module === position).map(gradeOf);
    for (const grade of ['confirmed', 'validated'] as const) {
      const terms = own.filter((other) => other === grade).length;
      if (terms > 0) return gradeMark(grade, `${count(terms)} ${grade}`);
    }
    return module.terms.length > 0
      ? gradeMark('enriched', `${count(module.terms.length)} enriched`)
      : html`<span>No enriched term</span>`;
  }

  private card(module: ModuleResult, position: number) {
    const name = moduleName(this.result, module);
    return html`<li>
      <button
        aria-pressed=${position === this.selected}
        @click=${() => emit(this, 'select', position)}
      >
        <span class="help"
          ><span>Module ${position + 1}</span>
          <span>${plural(module.genes.length, 'gene')}</span></span
        >
        <strong title=${name}>${name}</strong>
        <span class="genes muted">${module.terms.length > 0 ? leadingGenes(module) : nothing}</span>
        <span class="help">
          ${this.verdict(position, module)}
          ${typeof module.stability === 'number' ? html`<span title="Stability. ${MEANING.moduleStability}"><span class="unseen">Stability</span> ${stabilityMark(module.stability)}</span>` : nothing}
        </span>
      </button>
    </li>`;
  }

  override render() {
    return html`<ul aria-label="Modules">
      ${this.result.modules.map((module, position) => this.card(module, position))}
    </ul>`;
  }
}
