import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import type { CellLinks, HeatMapOrder, NeaFormat, NeaResult } from '../../engine/index.js';
import type { Graph } from '../drawing/graph.js';
import '../drawing/network.js';
import { compareText } from '../shared/columns.js';
import { emit, valueOf } from '../shared/events.js';
import { type Fact, facts } from '../shared/facts.js';
import { count, plural } from '../shared/format.js';
import { Job } from '../shared/job.js';
import { menu } from '../shared/menu.js';
import '../shared/table.js';
import { theme } from '../shared/theme.js';
import type { Session } from '../view.js';
import { bestColumn, type Cell, figureAt, SIGNIFICANCE } from './cells.js';
import './heat-map.js';
import { HeatPicture, isGrouping, MOST_TRACKS } from './heat-picture.js';
import { linkGraph } from './links.js';
import { ranked, rankingColumns, STATISTICS } from './ranking.js';

const ROW_CHOICES = [40, 200, 1000, 2000, 5000];
const CLUSTERED = 'clustered';
const AS_GIVEN = 'given';

/** One network enrichment: its heat map, a ranked table, the links of a cell, and downloads, which fire `written`. */
@customElement('modsift-nea-results')
export class NeaResults extends LitElement {
  @property({ attribute: false }) engine!: Session['engine'];
  @property({ attribute: false }) result!: NeaResult;
  @state() private selected: Cell = { row: 0, column: 0 };
  @state() private rows = 40;
  /** One of the two words above, or the position of an annotation. */
  @state() private arrangement = CLUSTERED;
  @state() private order: HeatMapOrder | undefined;
  @state() private behind: { links: CellLinks; graph: Graph } | undefined;
  private ranking: Cell[] = [];
  private readonly clustering = new Job(this);
  private readonly linking = new Job(this);
  private readonly writing = new Job(this);

  static override styles = [
    theme,
    css`
      .pair {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 14px;
        --table-height: 580px;
        --network-height: 380px;
      }
      :host {
        container-type: inline-size;
      }
      @container (min-width: 1000px) {
        .pair {
          grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
        }
      }
      ul {
        padding-left: 1.2em;
      }
    `,
  ];

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('result')) return;
    this.order = this.behind = undefined;
    this.arrangement = CLUSTERED;
    this.ranking = ranked(this.result, bestColumn(this.result));
    void this.cluster();
    void this.select(this.ranking[0] ?? { row: 0, column: 0 });
  }

  private async cluster(): Promise<void> {
    const { result, rows } = this;
    if (result.alteredSets.length < 2 || result.summary.tests === 0)
      return this.clustering.cancel();
    const order = await this.clustering.run(async (controls) =>
      (await this.engine()).neaCluster(result, rows, controls),
    );
    if (order) this.order = order;
  }

  private async select({ row, column }: Cell): Promise<void> {
    const { result } = this;
    if (this.ranking[0]?.column !== column) this.ranking = ranked(result, column);
    const selected = this.ranking.find((cell) => cell.row === row) ?? { row, column };
    this.selected = selected;
    // Without a signal: stopping so short a call could cost the engine its workers.
    const links = await this.linking.run(async () =>
      (await this.engine()).neaCell(result, row, column),
    );
    if (links) this.behind = { links, graph: linkGraph(links) };
    else if (this.selected === selected) this.behind = undefined;
  }

  private async write(format: NeaFormat): Promise<void> {
    const written = await this.writing.download(async (controls) =>
      (await this.engine()).neaExport(this.result, format, controls),
    );
    if (written) emit(this, 'written');
  }

  private picture({ rows, columns }: HeatMapOrder): HeatPicture {
    const { result, arrangement } = this;
    const grouping = result.annotations[Number(arrangement)];
    const group = (column: number) => grouping?.groups[column] ?? '\u{10ffff}';
    const arranged = columns.toSorted((a, b) =>
      arrangement === AS_GIVEN ? a - b : compareText(group(a), group(b)),
    );
    const tracks = [...new Set([grouping ?? [], result.annotations].flat())].filter(isGrouping);
    return new HeatPicture(result, { rows, columns: arranged }, tracks.slice(0, MOST_TRACKS));
  }

  private summary() {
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

  private heatMap() {
    const { result, order, arrangement } = this;
    const all = result.functionalSets.length;
    const choices = ROW_CHOICES.filter((_, i) => (ROW_CHOICES[i - 1] ?? 0) < all).map(
      (rows) =>
        [rows, `${rows < all ? `The top ${count(rows)}` : `All ${count(all)}`} gene sets`] as const,
    );
    const shown = choices.findLast(([rows]) => rows <= this.rows)?.[0];
    const onRows = (rows: number) => {
      this.rows = rows;
      void this.cluster();
    };
    const arrangements: [string, string][] = [
      [CLUSTERED, 'Clustered'],
      [AS_GIVEN, 'As in the file'],
      ...result.annotations.map(({ name }, i): [string, string] => [String(i), `By ${name}`]),
    ];
    return html`<section class="card stack">
      <div class="row">
        <h2 class="grow">Heat map</h2>
        ${menu('Gene sets to show', choices, shown, onRows)}
        ${menu('Order of the samples', arrangements, arrangement, (value) => (this.arrangement = value))}
      </div>
      <p class="help">
        Colour shows z, which chance alone can make large. Only cells with a dot are significant.
      </p>
      ${this.clustering.render()}
      ${
        order &&
        html`<modsift-heat-map
          .picture=${guard([order, arrangement], () => this.picture(order))}
          .selected=${this.selected}
          @select=${({ detail }: CustomEvent<Cell>) => this.select(detail)}
        ></modsift-heat-map>`
      }
    </section>`;
  }

  private table() {
    const { result, selected } = this;
    const { alteredSets, functionalSets } = result;
    const columns = alteredSets.map(({ id }, column) => [column, id] as const);
    return html`<section class="card stack">
      <h2>Gene sets linked to ${alteredSets[selected.column]?.id}</h2>
      <modsift-table
        label="Ranked gene sets"
        search="Find a gene set"
        selectable
        .columns=${guard([result], () => rankingColumns(result))}
        .keywords=${guard([result], () => (cell: Cell) => functionalSets[cell.row]?.id)}
        .rows=${this.ranking}
        .selected=${selected}
        @select=${({ detail }: CustomEvent<Cell>) => this.select(detail)}
      >
        ${columns.length > 1 ? menu('Sample or list', columns, selected.column, (column) => void this.select({ ...selected, column })) : nothing}
      </modsift-table>
    </section>`;
  }

  private cell() {
    const { result, selected, behind } = this;
    const set = result.functionalSets[selected.row];
    const figures = result.statistics.map((name): Fact => {
      const [title, help, format] = STATISTICS[name];
      return [title, format(figureAt(result, name, selected)), help];
    });
    const genes = (side: 'altered' | 'functional') =>
      (behind?.links.genes ?? [])
        .filter((gene) => gene[side])
        .map(({ symbol }) => symbol)
        .join(', ');
    const [drawn, all] = [behind?.graph.nodes.length ?? 0, behind?.links.genes.length ?? 0];
    return html`<section class="card stack" aria-label="Links of the selected pair">
      <h2>${set?.name} <span class="help">${set?.id === set?.name ? nothing : set?.id}</span></h2>
      ${facts(figures)} ${this.linking.error === undefined ? nothing : this.linking.render()}
      ${behind && all === 0 ? html`<p class="muted">No edge joins these two sets.</p>` : nothing}
      ${
        behind && all > 0
          ? html`<modsift-network
                name="links"
                label="Links"
                heading="Links between ${result.alteredSets[selected.column]?.id} and ${set?.name}"
                .graph=${behind.graph}
              ></modsift-network>
              <p class="help" ?hidden=${drawn === all}>
                Of ${count(all)} genes, the ${drawn} with the most links are drawn.
              </p>
              <details>
                <summary>The genes as text</summary>
                <p><b>${result.alteredSets[selected.column]?.id}:</b> ${genes('altered')}</p>
                <p><b>${set?.name}:</b> ${genes('functional')}</p>
              </details>`
          : nothing
      }
    </section>`;
  }

  override render() {
    const { alteredSets, summary } = this.result;
    return html`<div class="stack">
      ${this.summary()} ${alteredSets.length > 1 && summary.tests > 0 ? this.heatMap() : nothing}
      <div class="pair">${this.table()} ${this.cell()}</div>
    </div>`;
  }
}
