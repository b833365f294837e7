import { html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import type { NetworkAssessment, NetworksRequest } from '../../engine/index.js';
import { catalogue } from '../../generated/metadata.js';
import '../drawing/figure.js';
import type { Draw } from '../drawing/figure.js';
import { type Column, numbers } from '../shared/columns.js';
import { isChecked } from '../shared/events.js';
import '../shared/file.js';
import { count, decimal } from '../shared/format.js';
import { Job } from '../shared/job.js';
import '../shared/table.js';
import { theme } from '../shared/theme.js';
import type { Session } from '../view.js';
import { degreeDensity, degreeDistributions, precisionCurves, rocCurves } from './network-plots.js';

const COLUMNS: Column<NetworkAssessment>[] = [
  { title: 'Network', value: ({ source }) => source.name },
  numbers('AUC', 8.4, ({ benchmark }) => benchmark.auc, decimal),
  numbers('Set members', 8.4, ({ benchmark }) => benchmark.positives, count),
  numbers('Genes', 8.4, ({ topology }) => topology.genes, count),
  numbers('Edges', 8.4, ({ topology }) => topology.edges, count),
  numbers('Assortativity', 8.4, ({ topology }) => topology.assortativity, decimal),
];

/** Benchmarks the chosen network beside others, and draws their topology. */
@customElement('modsift-nea-networks')
export class NeaNetworks extends LitElement {
  @property({ attribute: false }) engine!: Session['engine'];
  /** The chosen network and gene sets, with their options. */
  @property({ attribute: false }) request: NetworksRequest = {};
  @state() private against: (string | File)[] = [];
  @state() private networks: NetworkAssessment[] | undefined;
  private readonly job = new Job(this);

  static override styles = theme;

  private toggle(network: string | File, included: boolean): void {
    const others = this.against.filter((other) => other !== network);
    this.against = included ? [...others, network] : others;
  }

  private async run(chosen: unknown): Promise<void> {
    const request = { ...this.request, against: this.against.filter((other) => other !== chosen) };
    this.networks = undefined;
    const result = await this.job.run(async (controls) =>
      (await this.engine()).networks(request, controls),
    );
    if (result) this.networks = result.networks;
  }

  private results(networks: NetworkAssessment[]) {
    const figure = (name: string, label: string, draw: Draw) =>
      html`<modsift-figure name=${name} label=${label} .draw=${draw}>${label}</modsift-figure>`;
    return html`<modsift-table
        label="Networks"
        .columns=${COLUMNS}
        .rows=${networks}
      ></modsift-table>
      <div class="tiles">
        ${figure('roc', 'ROC curves; a dot marks χ² q = 0.1', (width) => rocCurves(networks, width))}
        ${figure('precision-recall', 'Precision and recall', (width) => precisionCurves(networks, width))}
        ${figure('degrees', 'Degrees and their fit', (width) => degreeDistributions(networks, width))}
        ${networks.map(({ source, topology: { density } }) =>
          density
            ? figure('degree-density', `Degrees joined in ${source.name}`, (width) =>
                degreeDensity(density, width),
              )
            : nothing,
        )}
      </div>`;
  }

  override render() {
    const { networks, against } = this;
    const chosen = this.request.network ?? catalogue.networks[0]?.name;
    const choice = (network: string | File, title: string) =>
      html`<label>
        <input
          type="checkbox"
          ?disabled=${network === chosen}
          .checked=${network === chosen || against.includes(network)}
          @change=${(event: Event) => this.toggle(network, isChecked(event))}
        />
        ${title}
      </label>`;
    const files = [...new Set([chosen, ...against])].filter((network) => network instanceof File);
    return html`<div class="stack">
      <p class="prose">
        A good network links each gene to the other members of its gene sets more than it links
        genes of the same degree. Networks that were built from those very sets have an unfair lead.
      </p>
      <div class="row" role="group" aria-label="Networks to compare">
        ${catalogue.networks.map(({ name, title }) => choice(name, title))}
        ${files.map((file) => choice(file, file.name))}
      </div>
      <div class="fields">
        <modsift-file
          label="Add a network of your own"
          @pick=${({ detail }: CustomEvent<File>) => this.toggle(detail, true)}
        ></modsift-file>
      </div>
      <div><button @click=${() => this.run(chosen)}>Benchmark networks</button></div>
      ${this.job.render()} ${networks && guard([networks], () => this.results(networks))}
    </div>`;
  }
}
