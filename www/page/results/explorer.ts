import { css, html, LitElement, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import type { AnalysisResult, TermResult } from '../../engine/index.js';
import { theme } from '../shared/theme.js';
import { GRADE_MEANING } from '../vocabulary/glossary.js';
import type { Grade } from '../vocabulary/grades.js';
import { gradeMark } from '../vocabulary/marks.js';
import './cards.js';
import './module.js';
import './term.js';
import './terms.js';

const NONE: readonly number[] = [];

/** The modules beside their terms. Choosing a term lights up its genes. */
@customElement('modsift-explorer')
export class Explorer extends LitElement {
  @property({ attribute: false }) result!: AnalysisResult;
  @state() private module = 0;
  @state() private scoped = false;
  @state() private termId?: string;

  static override styles = [
    theme,
    css`
      .panes {
        display: flex;
        flex-wrap: wrap;
        gap: 14px;
        align-items: start;
      }
      modsift-module.card {
        flex: 2 1 380px;
      }
      dl {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        gap: 4px 14px;
      }
      dt {
        color: var(--text);
      }
      modsift-term {
        margin-top: 6px;
      }
      .terms {
        flex: 3 1 600px;
        --table-height: 400px;
      }
    `,
  ];

  private get term(): TermResult | undefined {
    return [...this.result.terms, ...this.result.nearMisses].find(({ id }) => id === this.termId);
  }

  /** A rerun may renumber the modules, so the choice follows the term. */
  override willUpdate(changed: PropertyValues): void {
    if (!changed.has('result')) return;
    if (this.module >= this.result.modules.length) this.module = 0;
    this.chooseTerm(this.termId);
  }

  /** The chosen term's genes in the module that is shown, if it is enriched there or scores best there. */
  private termGenes(): readonly number[] | undefined {
    const { term, result } = this;
    if (term?.module === this.module) return term.genes;
    return result.modules[this.module]?.terms.find((own) => result.terms[own.term] === term)?.genes;
  }

  private chooseTerm(id: string | undefined): void {
    this.termId = id;
    if (!this.scoped || !this.termGenes()) this.module = this.term?.module ?? this.module;
  }

  private chooseModule(position: number): void {
    this.module = position;
    this.scoped = true;
    this.termId = undefined;
  }

  private guide() {
    const grades = Object.entries(GRADE_MEANING).map(
      ([grade, meaning]) =>
        html`<dt>${gradeMark(grade as Grade)}</dt>
          <dd>${meaning}</dd>`,
    );
    return html`<p>Choose a term to light up its genes and see how it fares on shuffled data.</p>
      <dl class="help">
        ${grades}
        <dt>Stability</dt>
        <dd>How often it comes back when the network is cut into slices in other ways.</dd>
      </dl>`;
  }

  override render() {
    const { result, term } = this;
    const onTerm = ({ detail }: CustomEvent<string | null>) => this.chooseTerm(detail ?? undefined);
    return html`<div class="stack tight">
      <modsift-cards
        .result=${result}
        .selected=${this.module}
        @select=${({ detail }: CustomEvent<number>) => this.chooseModule(detail)}
      ></modsift-cards>
      <div class="panes">
        <modsift-module
          class="card"
          .result=${result}
          .position=${this.module}
          .lit=${this.termGenes() ?? NONE}
          .term=${term}
        ></modsift-module>
        <div class="terms card stack">
          <modsift-terms
            .result=${result}
            .module=${this.module}
            .scoped=${this.scoped}
            .selected=${this.termId}
            @select=${onTerm}
            @scope=${({ detail }: CustomEvent<boolean>) => (this.scoped = detail)}
          ></modsift-terms>
          ${term ? html`<modsift-term .result=${result} .term=${term} @select=${onTerm}></modsift-term>` : this.guide()}
        </div>
      </div>
    </div>`;
  }
}
