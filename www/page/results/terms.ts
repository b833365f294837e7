import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import type { AnalysisResult } from '../../engine/index.js';
import { type Column, filled, numbers } from '../shared/columns.js';
import { emit, isChecked } from '../shared/events.js';
import { count, probability, tail } from '../shared/format.js';
import { menu } from '../shared/menu.js';
import { Staggered } from '../shared/staggered.js';
import { twoLines } from '../shared/table.js';
import { theme } from '../shared/theme.js';
import { MEANING } from '../vocabulary/glossary.js';
import { folded, type Graded, graded, rank } from '../vocabulary/grades.js';
import { gradeColumn, stabilityMark } from '../vocabulary/marks.js';
import { termName } from '../vocabulary/names.js';

const FILTERS = {
  'All enriched': ({ grade }: Graded) => grade !== 'near',
  Confirmed: ({ grade }: Graded) => grade === 'confirmed',
  Validated: ({ grade }: Graded) => rank(grade) <= rank('validated'),
  'Near misses': ({ grade }: Graded) => grade === 'near',
};

type Filter = keyof typeof FILTERS;

/** The table of terms. Fires `select` with a term's id, and `scope` with whether to show the chosen module's terms only. */
@customElement('modsift-terms')
export class Terms extends Staggered {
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
    this.columns = filled(this.allColumns(), rows);
  }

  private name(row: Graded) {
    const hidden = this.similar.get(row)?.length;
    const badge = html`<small title="Similar terms folded under this one"
      >+${count(hidden)}</small
    >`;
    return twoLines(termName(row.term), hidden ? badge : nothing);
  }

  private allColumns(): Column<Graded>[] {
    return [
      { title: 'Term', value: ({ term }) => termName(term), cell: (row) => this.name(row) },
      gradeColumn('Grade', 7.8, ({ grade }) => grade),
      numbers(
        'Module',
        5.5,
        ({ term }) => term.module + 1,
        count,
        'The module in which it scores best',
      ),
      numbers('Genes', 5, ({ term }) => term.genes.length, count, 'Its genes in that module'),
      numbers('q', 6.6, ({ term }) => term.q, tail, MEANING.q),
      numbers('FDR', 5.4, ({ term }) => term.fdr, probability, MEANING.fdr),
      numbers('Stability', 6.6, ({ term }) => term.stability, stabilityMark, MEANING.termStability),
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
    const filters = Object.entries(FILTERS).map(([title, test]): [Filter, string] => [
      title as Filter,
      `${title} (${count(this.inScope.filter(test).length)})`,
    ]);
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
        ${menu('Which terms', filters, this.filter, (filter) => (this.chosenFilter = filter))}
      </modsift-table>
    </div>`;
  }
}
