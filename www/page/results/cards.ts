import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';

import type { AnalysisResult, ModuleResult } from '../../engine/index.js';
import { emit } from '../shared/events.js';
import { count, percent, plural } from '../shared/format.js';
import { Staggered } from '../shared/staggered.js';
import { theme } from '../shared/theme.js';
import { MEANING } from '../vocabulary/glossary.js';
import { gradeOf } from '../vocabulary/grades.js';
import { gradeMark } from '../vocabulary/marks.js';
import { leadingGenes, moduleName } from '../vocabulary/names.js';

/** A card for each module. Fires `select` with a module's position. */
@customElement('modsift-cards')
export class Cards extends Staggered {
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
          ${typeof module.stability === 'number' ? html`<span title=${MEANING.moduleStability}>${percent(module.stability)} stable</span>` : nothing}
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
