import { css, html, LitElement, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';

import type { NeaFormat, NeaResult } from '../../engine/index.js';
import { emit, valueOf } from '../shared/events.js';
import { count, plural } from '../shared/format.js';
import { Job } from '../shared/job.js';
import { theme } from '../shared/theme.js';
import type { Session } from '../view.js';
import { SIGNIFICANCE } from './cells.js';
import { STATISTICS } from './ranking.js';

/** A network enrichment in words, with its downloads, which fire `written`. */
@customElement('modsift-nea-summary')
export class NeaSummary extends LitElement {
  @property({ attribute: false }) engine!: Session['engine'];
  @property({ attribute: false }) result!: NeaResult;
  private readonly writing = new Job(this);

  static override styles = [
    theme,
    css`
      ul {
        padding-left: 1.2em;
      }
    `,
  ];

  private async write(format: NeaFormat): Promise<void> {
    const written = await this.writing.download(async (controls) =>
      (await this.engine()).neaExport(this.result, format, controls),
    );
    if (written) emit(this, 'written');
  }

  override render() {
    const { summary, alteredSets, functionalSets, network, options, notes } = this.result;
    const [warnings, others] = options.descriptive
      ? [notes.slice(0, 1), notes.slice(1)]
      : [[], notes];
    const button = (format: NeaFormat, text: string) =>
      html`<button ?disabled=${this.writing.running} @click=${() => this.write(format)}>
        ${text}
      </button>`;
    const onMatrix = (event: Event) => {
      void this.write(valueOf(event) as NeaFormat);
      (event.target as HTMLSelectElement).value = '';
    };
    return html`<section class="card stack">
      <h2>
        ${count(summary.significant)} of ${plural(summary.tests, 'pair')}
        ${summary.significant === 1 ? 'has' : 'have'} more links than chance gives
      </h2>
      <p class="prose" role="status">
        ${plural(alteredSets.length, options.sets ? 'list' : 'sample')} against
        ${plural(functionalSets.length, options.singleGenes ? 'gene' : 'gene set')} in
        ${network.name}, at q &lt; ${SIGNIFICANCE} by the calibrated test. The NEA paper’s
        chi-squared would call ${count(summary.significantByChi)}, but it calls random sets too.
      </p>
      ${warnings.map((warning) => html`<p class="notice">${warning}</p>`)}
      <ul class="help" ?hidden=${others.length === 0}>
        ${others.map((note) => html`<li>${note}</li>`)}
      </ul>
      <div class="row">
        <select aria-label="Download one matrix" @change=${onMatrix}>
          <option value="" hidden>One matrix (TSV)…</option>
          ${this.result.statistics.map(
            (name) => html`<option value=${name}>${STATISTICS[name][0]}</option>`,
          )}
        </select>
        ${button('zip', 'All files (ZIP)')} ${button('xlsx', 'Excel workbook')}
        ${options.sets ? nothing : button('gmt', 'Samples’ genes (GMT)')}
        ${button('saved', 'Save analysis')}
      </div>
      ${this.writing.render()}
    </section>`;
  }
}
