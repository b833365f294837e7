import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import type { AnalysisResult, Engine } from '../../engine/index.js';
import { analyseListsLeft, listResults, listsLeft, type Outcome } from '../analysis.js';
import '../drawing/figure.js';
import { loadDotPlots } from '../figures/plots.js';
import { type Column, numbers } from '../shared/columns.js';
import { count } from '../shared/format.js';
import { Job } from '../shared/job.js';
import '../shared/table.js';
import { theme } from '../shared/theme.js';

type Row = [list: string, result: AnalysisResult];

const COLUMNS: Column<Row>[] = [
  { title: 'List', value: ([list]) => list },
  numbers('Active genes', 8.6, ([, { summary }]) => summary.activeGenes, count),
  numbers('Modules', 8, ([, { modules }]) => modules.length, count),
  numbers('Confirmed', 8, ([, { summary }]) => summary.confirmed, count),
  numbers('Validated', 8, ([, { summary }]) => summary.validated, count),
  numbers('Enriched', 8, ([, { summary }]) => summary.enriched, count),
];

/** Every list of a file, analysed alike and shown side by side. */
@customElement('modsift-lists')
export class Lists extends LitElement {
  @property({ attribute: false }) engine!: () => Promise<Engine>;
  @property({ attribute: false }) outcome!: Outcome;
  @state() private results: ReadonlyMap<string, AnalysisResult> = new Map();
  private analysed?: Outcome;
  private readonly job = new Job(this);

  static override styles = [
    theme,
    css`
      modsift-figure,
      modsift-table {
        max-width: 900px;
      }
    `,
  ];

  override willUpdate(): void {
    if (this.analysed === this.outcome) return;
    this.analysed = this.outcome;
    this.results = listResults(this.outcome);
    this.job.cancel();
    if (this.outcome.finished) this.analyseRest();
  }

  private analyseRest(): void {
    const { outcome } = this;
    const show = () => (this.results = listResults(this.outcome));
    void this.job.run(async (controls) =>
      analyseListsLeft(outcome, await this.engine(), controls, show),
    );
  }

  override render() {
    const { results, outcome } = this;
    const { lists } = outcome.result.input;
    const incomplete = listsLeft(outcome).length > 0;
    return html`<div class="stack">
      <div class="row">
        <h3>
          ${incomplete ? `${count(results.size)} of ` : ''}${count(lists.length)} lists, side by
          side
        </h3>
        ${this.job.render()}
        ${incomplete && !this.job.running && this.outcome.finished ? html`<button @click=${this.analyseRest}>Analyse the rest</button>` : nothing}
      </div>
      ${[...outcome.failures].map(([list, cause]) => html`<p class="error">${list}: ${cause}</p>`)}
      ${
        [...results.values()].some(({ terms }) => terms.length > 0)
          ? html`<modsift-figure
              name="terms-by-list"
              label="Dot plot of terms by list"
              .draw=${guard([results], () => async (width: number) => (await loadDotPlots()).termsByList(results, width))}
            >
              The best terms of each list. A dot shows that a term is enriched in a list, and its
              area counts the genes. Each list is tested by itself.
            </modsift-figure>`
          : nothing
      }
      <modsift-table
        label="Lists"
        .columns=${COLUMNS}
        .rows=${guard([results], () => [...results])}
      ></modsift-table>
    </div>`;
  }
}
