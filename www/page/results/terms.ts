import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import type { AnalysisResult } from '../../generated/core.js';
import { emit, isChecked, valueOf } from '../shared/events.js';
import { capitalized, count, probability } from '../shared/format.js';
import '../shared/table.js';
import type { Column } from '../shared/table.js';
import { theme } from '../shared/theme.js';
import { MEANING } from './glossary.js';
import { folded, type Graded, graded, GRADES, rank } from './grades.js';
import { gradeMark, stabilityMark } from './marks.js';

const FILTERS = {
  'All enriched': ({ grade }: Graded) => grade !== 'near',
  Confirmed: ({ grade }: Graded) => grade === 'confirmed',
  Validated: ({ grade }: Graded) => rank(grade) <= rank('validated'),
  'Near misses': ({ grade }: Graded) => grade === 'near',
};

type Filter = keyof typeof FILTERS;

/** The table of terms. Fires `select` with a term's id, and `scope` with whether to show the chosen module's terms only. */
@customElement('modsift-terms')
export class Terms extends LitElement {
  @property({ attribute: false }) result!: AnalysisResult;
  @property({ attribute: false }) module = 0;
  @property({ attribute: false }) scoped = false;
  @property({ attribute: false }) selected?: string;
  @state() private chosenFilter?: Filter;
  @state() private fold = true;
  @state() private searching = false;
  private inScope: Graded[] = [];
  private rows: Graded[] = [];
  private similar = new Map<Graded, Graded[]>();
  private columns: Column<Graded>[] = [];

  static override styles = [
    theme,
    css`
      label {
        font-size: 0.9em;
        white-space: nowrap;
      }
    `,
  ];

  private get filter(): Filter {
    return this.chosenFilter ?? (this.result.terms.length > 0 ? 'All enriched' : 'Near misses');
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.size === 1 && changed.has('selected')) return;
    const { result, module } = this;
    const own = new Set(result.modules[module]?.terms.map(({ term }) => result.terms[term]));
    const near = result.nearMisses.map((term): Graded => ({ term, grade: 'near' }));
    this.inScope = [...graded(result), ...near].filter(
      ({ term }) => !this.scoped || own.has(term) || term.module === module,
    );
    const rows = this.inScope.filter(FILTERS[this.filter]);
    // A search looks at every term, since the one sought may be folded under another.
    const folding = this.fold && !this.searching;
    this.similar = folded(folding ? rows : []);
    this.rows = folding ? [...this.similar.keys()] : rows;
    this.columns = this.allColumns().filter(
      ({ numeric, value }) => !numeric || rows.some((row) => typeof value(row) === 'number'),
    );
  }

  private name(row: Graded) {
    const hidden = this.similar.get(row)?.length;
    return html`<span class="labelled"
      ><span>${capitalized(row.term.name || row.term.id)}</span
      >${hidden ? html`<small title="Similar terms folded under this one">+${count(hidden)}</small>` : nothing}</span
    >`;
  }

  private allColumns(): Column<Graded>[] {
    return [
      { title: 'Term', value: ({ term }) => term.name || term.id, cell: (row) => this.name(row) },
      {
        title: 'Grade',
        help: 'The strictest test that the term passes',
        value: ({ grade }) => `${rank(grade) + 1}: ${GRADES[grade].label}`,
        cell: ({ grade }) => gradeMark(grade),
        width: 7.8,
      },
      {
        title: 'Module',
        help: 'The module in which it scores best',
        value: ({ term }) => term.module + 1,
        numeric: true,
        width: 5.5,
      },
      {
        title: 'Genes',
        help: 'Its genes in that module',
        value: ({ term }) => term.genes.length,
        numeric: true,
        width: 5,
      },
      {
        title: 'q',
        help: MEANING.q,
        value: ({ term }) => term.q,
        cell: ({ term }) => probability(term.q),
        numeric: true,
        width: 6.2,
      },
      {
        title: 'FDR',
        help: MEANING.fdr,
        value: ({ term }) => term.fdr,
        cell: ({ term }) => probability(term.fdr),
        numeric: true,
        width: 4.8,
      },
      {
        title: 'Stability',
        help: MEANING.termStability,
        value: ({ term }) => term.stability,
        cell: ({ term }) => stabilityMark(term.stability),
        numeric: true,
        width: 6.6,
      },
    ];
  }

  private readonly keywords = ({ term }: Graded) => {
    const genes = this.result.modules[term.module]?.genes ?? [];
    return [term.id, ...term.genes.map((gene) => genes[gene]?.symbol)].join(' ');
  };

  override render() {
    const foldable = this.result.terms.some(
      ({ representative }) => typeof representative === 'number',
    );
    return html`<div class="stack">
      <div class="row">
        <h3 class="grow">Terms</h3>
        <label
          ><input
            type="checkbox"
            .checked=${this.scoped}
            @change=${(event: Event) => emit(this, 'scope', isChecked(event))}
          />
          Only module ${this.module + 1}</label
        >
        <label ?hidden=${!foldable}
          ><input
            type="checkbox"
            .checked=${this.fold}
            @change=${(event: Event) => (this.fold = isChecked(event))}
          />
          Fold similar terms</label
        >
      </div>
      <modsift-table
        selectable
        label="Terms"
        search="Search terms or genes"
        .columns=${this.columns}
        .rows=${this.rows}
        .keywords=${this.keywords}
        .selected=${this.rows.find(({ term }) => term.id === this.selected)}
        @select=${({ detail }: CustomEvent<Graded>) => emit(this, 'select', detail.term.id)}
        @search=${({ detail }: CustomEvent<string>) => (this.searching = detail !== '')}
      >
        <select
          aria-label="Which terms"
          @change=${(event: Event) => (this.chosenFilter = valueOf(event) as Filter)}
        >
          ${Object.entries(FILTERS).map(([title, test]) => html`<option value=${title} .selected=${title === this.filter}>${title} (${count(this.inScope.filter(test).length)})</option>`)}
        </select>
      </modsift-table>
    </div>`;
  }
}
