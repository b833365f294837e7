import { css, html, LitElement, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import type { AnalysisResult, NullHistogram, TermResult } from '../../engine/index.js';
import '../drawing/figure.js';
import { loadHistogram } from '../figures/plots.js';
import { emit } from '../shared/events.js';
import { facts } from '../shared/facts.js';
import { count, percent, plural, probability, tail } from '../shared/format.js';
import { theme } from '../shared/theme.js';
import { MEANING } from '../vocabulary/glossary.js';
import { gradeOf } from '../vocabulary/grades.js';
import { gradeMark, identifier } from '../vocabulary/marks.js';
import { histogramTitle, termName } from '../vocabulary/names.js';

/** One term: its counts, its verdict and its null histogram. Fires `select` with the id of a similar term, or with null when it is closed. */
@customElement('modsift-term')
export class TermView extends LitElement {
  @property({ attribute: false }) result!: AnalysisResult;
  @property({ attribute: false }) term!: TermResult;

  static override styles = [
    theme,
    css`
      .row.title {
        flex-wrap: nowrap;
      }
      .evidence {
        display: flex;
        flex-wrap: wrap;
        gap: 14px 24px;
      }
      .evidence > * {
        flex: 1 1 280px;
      }
      .genes {
        /* Half a line shows that there is more. */
        max-height: 6.5lh;
        overflow-y: auto;
      }
      ul {
        max-height: 14em;
        margin-top: 6px;
        padding: 2px;
        overflow-y: auto;
        list-style: none;
      }
      li {
        display: flex;
        justify-content: space-between;
        align-items: baseline;
        gap: 8px;
      }
      li button {
        text-align: left;
      }
      li .help {
        white-space: nowrap;
      }
    `,
  ];

  private histogram(histogram: NullHistogram) {
    const { term, result } = this;
    return html`<modsift-figure
      name="null-histogram-${term.id}"
      heading=${histogramTitle(term)}
      label="Scores of ${termName(term)} on shuffled data, with the real score marked"
      .draw=${async (width: number) => (await loadHistogram()).nullHistogram(histogram, term.score, width)}
    >
      ${count(histogram.atLeast)} of ${plural(result.summary.permutations, 'shuffle')} scored at
      least as well as the real data.
    </modsift-figure>`;
  }

  private similar() {
    const { terms } = this.result;
    const position = terms.indexOf(this.term);
    const leader = this.term.representative ?? position;
    const others = terms.filter(
      (term, i) => i !== position && (term.representative ?? i) === leader,
    );
    if (others.length === 0) return nothing;
    return html`<details>
      <summary>${plural(others.length, 'similar term')}</summary>
      <ul>
        ${others.map((term) => html`<li><button class="quiet" @click=${() => emit(this, 'select', term.id)}>${termName(term)}</button><span class="help">${gradeMark(gradeOf(term))}</span></li>`)}
      </ul>
    </details>`;
  }

  override render() {
    const { term, result } = this;
    const genes = result.modules[term.module]?.genes ?? [];
    const histogram = term.null;
    return html`<section class="stack" aria-label="Chosen term">
      <div class="stack tight">
        <div class="row title">
          <h3 class="grow">${termName(term)}</h3>
          <button class="quiet" @click=${() => emit(this, 'select', null)}>Close</button>
        </div>
        <p class="row help">
          ${gradeMark(result.terms.includes(term) ? gradeOf(term) : 'near')}
          <span>${identifier(term.id)}</span>
        </p>
      </div>
      <div class="evidence">
        <div class="stack">
          <p>
            It holds <b>${count(term.genes.length)}</b> of the <b>${count(genes.length)}</b> genes
            in module ${term.module + 1}, against <b>${count(term.networkGenes)}</b> of the
            <b>${count(result.summary.networkGenes)}</b> in the network.
          </p>
          <p class="help genes" tabindex="0">
            ${term.genes
              .map((gene) => genes[gene]?.symbol)
              .sort()
              .join(', ')}
          </p>
          ${facts([
            ['p', tail(term.p), MEANING.p],
            ['q', tail(term.q), MEANING.q],
            ['Empirical p', probability(term.empiricalP), MEANING.empiricalP],
            ['FDR', probability(term.fdr), MEANING.fdr],
            ['Stability', percent(term.stability), MEANING.termStability],
          ])}
        </div>
        ${guard([term], () => (histogram ? this.histogram(histogram) : nothing))}
      </div>
      ${this.similar()}
    </section>`;
  }
}
