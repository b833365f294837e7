import { css, html, LitElement, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';

import type { Notice } from '../../engine/index.js';
import type { Outcome } from '../analysis.js';
import { emit } from '../shared/events.js';
import { count, decimal, MISSING, percent, plural, rounded } from '../shared/format.js';
import { theme } from '../shared/theme.js';
import { gradeMark } from '../vocabulary/marks.js';

/** Each extension carries a run on to the next of these totals. */
const EXTENSIONS = [5000, 20_000, 100_000, 500_000];

/** A result in words and four figures. Fires `extend` with a number of permutations, and `options`. Children show the progress. */
@customElement('modsift-summary')
export class Summary extends LitElement {
  @property({ attribute: false }) outcome!: Outcome;
  @property({ type: Boolean }) running = false;
  @property({ type: Boolean }) compact = false;
  /** The last finished result's sentences keep their room during a rerun, so that the page does not jump. */
  private sentences: readonly string[] = [];

  static override styles = [
    theme,
    css`
      .top {
        display: flex;
        flex-wrap: wrap;
        gap: 16px 32px;
        align-items: start;
      }
      .words,
      .figures {
        flex: 1 1 420px;
      }
      h2 {
        font-size: 1.2em;
      }
      ul {
        display: grid;
        gap: 3px;
        padding-left: 1.1em;
        font-size: 0.93em;
      }
      .outdated {
        visibility: hidden;
      }
      dl {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(125px, 100%), 1fr));
        gap: 12px 0;
        font-variant-numeric: tabular-nums;
      }
      dl > div {
        padding: 0 12px;
        border-left: 1px solid var(--line);
      }
      dt {
        font-size: 0.87em;
        font-weight: 600;
      }
      .value {
        font-size: 1.7em;
        line-height: 1.25;
      }
      .foot {
        min-height: 30px;
        padding-left: 13px;
      }
      .notice {
        font-size: 0.9em;
      }
      .notice p {
        flex: 1 1 260px;
      }
    `,
  ];

  private more(label: string, style: string) {
    const done = this.outcome.result.summary.permutations;
    const next = EXTENSIONS.find((total) => total > done);
    if (!next || this.compact) return nothing;
    return html`<button
      class=${style}
      title="Carry on to ${count(next)} permutations"
      @click=${() => emit(this, 'extend', next)}
    >
      ${label}
    </button>`;
  }

  private notice({ kind, text }: Notice) {
    const consensus = html`<button @click=${() => emit(this, 'options', { method: 'consensus' })}>
      Use consensus modules
    </button>`;
    const remedy = {
      fragile: consensus,
      floor: this.more('Shuffle more', ''),
      empty: nothing,
      input: nothing,
    }[kind];
    return html`<div class="notice row">
      <p>${text}</p>
      ${this.compact ? nothing : remedy}
    </div>`;
  }

  private figures() {
    const { modules, summary } = this.outcome.result;
    const { shuffled } = summary;
    const figure = (name: unknown, value: string, note: string) =>
      html`<div>
        <dt>${name}</dt>
        <dd class="value">${value}</dd>
        <dd class="help">${note}</dd>
      </div>`;
    const byChance = (mean: number | undefined) =>
      mean === undefined ? '' : `${rounded(mean)} if shuffled`;
    return html`<dl>
      ${figure('Modules', count(modules.length), byChance(shuffled?.meanModules))}
      ${figure(gradeMark('confirmed'), count(summary.confirmed), byChance(shuffled?.meanConfirmed))}
      ${figure(gradeMark('validated'), count(summary.validated), byChance(shuffled?.meanValidated))}
      ${figure(gradeMark('enriched'), count(summary.enriched), byChance(shuffled?.meanEnriched))}
    </dl>`;
  }

  private footnote() {
    const { ehr, stability, permutations } = this.outcome.result.summary;
    const parts = [
      ['EHR', decimal(ehr), 'The share of enriched terms that are validated'],
      [
        'Stability',
        percent(stability),
        'How far the module genes overlap with those from other slicings of the network',
      ],
    ];
    return html`${parts.filter(([, value]) => value !== MISSING).map(([name, value, help]) => html`<span title=${help}>${name} ${value}</span>`)}
      <span>${plural(permutations, 'permutation')}</span
      >${this.more('More permutations', 'quiet')}`;
  }

  override render() {
    const { result, words } = this.outcome;
    const settled = words !== undefined && !this.running;
    this.sentences = words?.summary ?? this.sentences;
    const [headline, ...rest] = this.sentences;
    const underway = words
      ? 'Working. The last result is shown meanwhile.'
      : 'Testing against shuffled data…';
    const interim = this.running
      ? underway
      : `Stopped after ${plural(result.summary.permutations, 'permutation')}, so these verdicts are not final.`;
    const empty = result.modules.length === 0;
    const remarks = [
      ...result.notices.filter(({ kind }) => kind !== 'input').map((notice) => this.notice(notice)),
      ...result.notices
        .filter(({ kind }) => kind === 'input')
        .map(({ text }) => html`<p class="help">${text}</p>`),
    ];
    return html`<section class="stack" aria-label="Summary">
      <div class="top">
        <div class="words stack tight">
          <h2 aria-live="polite">${settled ? headline : interim}</h2>
          <ul class="muted ${settled ? '' : 'outdated'}" ?hidden=${empty || rest.length === 0}>
            ${rest.map((sentence) => html`<li>${sentence}</li>`)}
          </ul>
          ${empty ? remarks : nothing}
        </div>
        <div class="figures stack tight" ?hidden=${empty && !this.running}>
          ${this.figures()}
          <div class="foot row ${this.running ? '' : 'help'}">
            ${this.running ? html`<slot></slot>` : this.footnote()}
          </div>
          ${empty ? nothing : remarks}
        </div>
      </div>
    </section>`;
  }
}
