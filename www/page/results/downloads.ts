import { css, html, LitElement, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import type { Engine, Exported, ExportName } from '../../engine/index.js';
import { analyseListsLeft, listResults, type Outcome } from '../analysis.js';
import { allFigures } from '../figures/all.js';
import { emit } from '../shared/events.js';
import { type Controls, Job } from '../shared/job.js';
import { theme } from '../shared/theme.js';

const FILES: readonly [ExportName, string][] = [
  ['report.html', 'A report with the figures, to read or send as one file'],
  ['tables.xlsx', 'Every table, as one workbook'],
  ['terms.tsv', 'The enriched terms and their verdicts'],
  ['near_misses.tsv', 'The best terms that are not enriched'],
  ['modules.tsv', 'A row for each module'],
  ['module_genes.tsv', 'A row for each gene of each module'],
  ['module_terms.tsv', 'A row for each term of each module'],
  ['input_rows.tsv', 'What became of each row of your file'],
  ['summary.tsv', 'The figures for the result as a whole'],
  ['methods.txt', 'The summary, the methods paragraph and the command'],
  ['modules.gmt', 'The modules as gene sets'],
  ['modules.graphml', 'The modules as a network, for Cytoscape'],
  ['result.json', 'The whole result, for programs'],
];

/** What the user can take away. Fires `saved` when the analysis has been saved. */
@customElement('modsift-downloads')
export class Downloads extends LitElement {
  @property({ attribute: false }) engine!: () => Promise<Engine>;
  @property({ attribute: false }) outcome!: Outcome;
  @state() private copied = '';
  private readonly job = new Job(this);

  static override styles = [
    theme,
    css`
      ul {
        padding: 10px 0 0;
        border-top: 1px solid var(--line);
        list-style: none;
      }
      li {
        display: flex;
        flex-wrap: wrap;
        gap: 0 8px;
        align-items: baseline;
      }
      li button {
        width: 11.5em;
        margin-left: -8px;
        text-align: left;
      }
      .state {
        min-height: 28px;
      }
      .whole {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        gap: 10px 14px;
        align-items: center;
      }
      /* A line would otherwise break after the dashes of an option. */
      pre span:nth-child(odd) {
        display: inline-block;
      }
      .text {
        white-space: pre-line;
        user-select: all;
      }
    `,
  ];

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('outcome')) this.copied = '';
  }

  private offer(make: (engine: Engine, controls: Controls) => Promise<File>): Promise<boolean> {
    return this.job.download(async (controls) => make(await this.engine(), controls));
  }

  private one(name: ExportName) {
    const { request, result } = this.outcome;
    return this.offer(async (engine, controls) => {
      const figures =
        name === 'report.html'
          ? await allFigures(result, { lists: listResults(this.outcome) }, controls)
          : [];
      return engine.exportFile(name, { request, result, figures }, controls);
    });
  }

  private zip() {
    const { outcome } = this;
    return this.offer(async (engine, controls) => {
      await analyseListsLeft(outcome, engine, controls);
      const [lists, analyses] = [listResults(outcome), [] as Exported[]];
      for (const result of outcome.lists.values())
        analyses.push({
          result,
          figures: await allFigures(result, { withPng: true, lists }, controls),
        });
      return engine.exportZip({ request: outcome.request, analyses }, controls);
    });
  }

  private async save(): Promise<void> {
    const { outcome } = this;
    const saved = await this.offer(async (engine, controls) => {
      await analyseListsLeft(outcome, engine, controls);
      return engine.save(
        { request: outcome.request, results: [...outcome.lists.values()] },
        controls,
      );
    });
    if (saved) emit(this, 'saved');
  }

  private heading(title: string, text: string) {
    const copy = async () => {
      await navigator.clipboard.writeText(text);
      this.copied = title;
    };
    // Only secure pages have a clipboard.
    return html`<div class="row">
      <h3 class="grow">${title}</h3>
      <button class="quiet" ?hidden=${!isSecureContext} @click=${copy}>
        ${this.copied === title ? 'Copied' : 'Copy'}<span class="unseen">: ${title}</span>
      </button>
    </div>`;
  }

  override render() {
    const { methods = '', command = '' } = this.outcome.words ?? {};
    return html`<div class="halves">
      <section class="card stack" aria-label="Files">
        <div class="row state">
          <h3 class="grow">Files</h3>
          ${this.job.render()}
        </div>
        <div class="whole">
          <button class="primary" @click=${this.zip}>Download everything</button>
          <span class="help">A zip of the files below, and every figure as SVG and PNG</span>
          <button @click=${this.save}>Save the analysis</button>
          <span class="help"
            >One file with your data, the options and the results. Drop it on this page to open it
            again.</span
          >
        </div>
        <ul>
          ${FILES.map(([name, help]) => html`<li><button class="quiet" @click=${() => this.one(name)}>${name}</button><span class="help">${help}</span></li>`)}
        </ul>
      </section>
      <section class="card stack" aria-label="Methods">
        ${this.heading('Methods paragraph', methods)}
        <p class="text">${methods}</p>
        ${this.heading('Command that repeats this run', command)}
        <pre class="text">${command.split(/( )/).map((word) => html`<span>${word}</span>`)}</pre>
      </section>
    </div>`;
  }
}
