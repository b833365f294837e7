import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import type { AnalysisResult, GeneResult } from '../../generated/core.js';
import { type Colouring, colourings, moduleGraph } from '../figures/module.js';
import { valueOf } from '../shared/events.js';
import { facts } from '../shared/facts.js';
import { count, decimal, percent, probability } from '../shared/format.js';
import '../shared/network.js';
import '../shared/table.js';
import type { Column } from '../shared/table.js';
import { theme } from '../shared/theme.js';
import { moduleName, ranked } from './cards.js';
import { MEANING } from './glossary.js';
import { identifier, stabilityMark } from './marks.js';

const role = ({ active }: GeneResult) => (active ? 'Active' : 'Connecting');

const COLUMNS: Column<GeneResult>[] = [
  { title: 'Gene', value: (gene) => gene.symbol, width: 7 },
  { title: 'Role', value: role, width: 7 },
  {
    title: 'log₂ FC',
    help: 'The log₂ fold change',
    value: (gene) => gene.foldChange,
    cell: (gene) => decimal(gene.foldChange),
    numeric: true,
    width: 5.5,
  },
  {
    title: 'Adjusted p',
    value: (gene) => gene.q,
    cell: (gene) => probability(gene.q),
    numeric: true,
    width: 7.5,
  },
  {
    title: 'Stability',
    help: MEANING.geneStability,
    value: (gene) => gene.stability,
    cell: (gene) => stabilityMark(gene.stability),
    numeric: true,
    width: 6.5,
  },
];

/** One module: its network, and each gene's own numbers. */
@customElement('modsift-module')
export class ModuleView extends LitElement {
  @property({ attribute: false }) result!: AnalysisResult;
  @property({ attribute: false }) position = 0;
  /** The positions of the genes to light up. */
  @property({ attribute: false }) lit: readonly number[] = [];
  @state() private geneId?: string;
  @state() private colourBy = '';
  @state() private tabulated = false;
  private colourings: Colouring[] = [];

  static override styles = theme;

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('result')) this.colourings = colourings(this.result);
  }

  private gene(gene: GeneResult) {
    return html`<h4>
        ${gene.symbol}
        <span class="help"
          >${role(gene)}
          gene${gene.id === gene.symbol ? nothing : html` · ${identifier(gene.id)}`}</span
        >
      </h4>
      ${facts([
        ['log₂ fold change', decimal(gene.foldChange)],
        ['p', probability(gene.p)],
        ['Adjusted p', probability(gene.q)],
        ['Stability', percent(gene.stability), MEANING.geneStability],
      ])}`;
  }

  override render() {
    const { result, position } = this;
    const module = result.modules[position];
    const colouring =
      this.colourings.find(({ title }) => title === this.colourBy) ?? this.colourings[0];
    if (!module || !colouring) return nothing;
    const { genes } = module;
    const gene = genes.find(({ id }) => id === this.geneId);
    const label = `Module ${position + 1}`;
    return html`<section class="stack" aria-label=${label}>
      <div class="stack tight">
        <h3>${label}: ${moduleName(result, module)}</h3>
        ${facts([
          ['Genes', count(genes.length)],
          ['Active', count(genes.filter(({ active }) => active).length)],
          ['Links', count(module.edges.length)],
          ['Empirical p', probability(module.empiricalP), MEANING.moduleEmpiricalP],
          ['Stability', percent(module.stability), MEANING.moduleStability],
        ])}
      </div>
      <modsift-network
        name="module-${position + 1}"
        label=${label}
        .graph=${guard([module, colouring], () => moduleGraph(module, colouring))}
        .lit=${this.lit}
        .selected=${gene && genes.indexOf(gene)}
        @select=${({ detail }: CustomEvent<number | null>) => (this.geneId = genes[detail ?? -1]?.id)}
      >
        <select
          aria-label="Colour genes by"
          title="Colour genes by"
          @change=${(event: Event) => (this.colourBy = valueOf(event))}
        >
          ${this.colourings.map(({ title }) => html`<option .selected=${title === colouring.title}>${title}</option>`)}
        </select>
      </modsift-network>
      <div class="stack tight" role="status" aria-label="Chosen gene">
        ${gene ? this.gene(gene) : html`<p class="help">Click a gene for its numbers.</p>`}
      </div>
      <details @toggle=${() => (this.tabulated = true)}>
        <summary>Genes as a table</summary>
        ${
          this.tabulated
            ? html`<modsift-table
                selectable
                label="Genes of ${label}"
                .rows=${guard([genes], () => ranked(genes))}
                .selected=${gene}
                .columns=${guard([genes], () => COLUMNS.filter(({ value }) => genes.some((row) => (value(row) ?? null) !== null)))}
                @select=${({ detail }: CustomEvent<GeneResult>) => (this.geneId = detail.id)}
              ></modsift-table>`
            : nothing
        }
      </details>
    </section>`;
  }
}
