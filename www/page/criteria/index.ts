import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import type {
  AnalysisResult,
  Evaluation,
  RobustnessOptions,
  TermRecovery,
} from '../../engine/index.js';
import { options } from '../../generated/metadata.js';
import '../drawing/figure.js';
import { facts } from '../shared/facts.js';
import { decimal, MISSING } from '../shared/format.js';
import { Job } from '../shared/job.js';
import '../shared/options.js';
import '../shared/table.js';
import { theme } from '../shared/theme.js';
import { View } from '../view.js';
import { nameOf } from '../vocabulary/methods.js';
import { CUTOFF_COLUMNS, FRACTION_COLUMNS, MODULE_COLUMNS, termColumns } from './columns.js';
import { recovery, topModules } from './plots.js';

/** The main job's result, judged by the criteria of the DOMINO paper. */
@customElement('modsift-criteria')
export default class CriteriaView extends View {
  @state() private evaluation: Evaluation | undefined;
  @state() private settings: Partial<RobustnessOptions> = {};
  /** While another tab is shown, results come and go without being judged. */
  @state() private inSight = false;
  private judged: AnalysisResult | undefined;
  private readonly job = new Job(this);
  private readonly sight = new IntersectionObserver(
    (changes) => (this.inSight = changes.at(-1)?.isIntersecting ?? false),
  );

  static override styles = [
    theme,
    css`
      .tiles {
        column-gap: 32px;
        align-items: start;
        --table-height: 280px;
      }
    `,
  ];

  override connectedCallback(): void {
    super.connectedCallback();
    this.sight.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sight.disconnect();
  }

  override willUpdate(): void {
    if (this.session.result === this.judged) return;
    this.job.cancel();
    this.evaluation = this.judged = undefined;
    if (this.inSight) void this.evaluate();
  }

  private async evaluate(): Promise<void> {
    const { result, request, engine } = this.session;
    this.judged = result;
    if (!result?.summary.permutations) return;
    // The result knows what the request may leave open: a random seed, the list, an extended run.
    const { seed, list } = result.options;
    const same = {
      ...request,
      ...this.settings,
      seed,
      list,
      permutations: result.summary.permutations,
    };
    const evaluation = await this.job.run(async (controls) =>
      (await engine()).evaluate(same, controls),
    );
    if (evaluation) this.evaluation = evaluation;
  }

  private configure({ detail }: CustomEvent<Partial<RobustnessOptions>>): void {
    this.settings = { ...this.settings, ...detail };
    this.evaluation = undefined;
    void this.evaluate();
  }

  private async save(evaluation: Evaluation): Promise<void> {
    await this.job.download(async (controls) =>
      (await this.session.engine()).exportEvaluation(evaluation, controls),
    );
  }

  private validation(evaluation: Evaluation) {
    const { ehr, shuffledEhr, mehr, modules } = evaluation.criteria;
    if (modules.length === 0) return nothing;
    return html`<section class="card stack">
      <h3>How many enriched terms survive shuffling?</h3>
      <p class="help prose">
        EHR is the share of enriched terms that are validated. It tells methods apart, but does not
        tell signal from noise: compare it with that of shuffled data.
      </p>
      ${facts([
        ['EHR', decimal(ehr)],
        ['EHR of shuffled data', decimal(shuffledEhr)],
        ['Mean module-level EHR', decimal(mehr)],
      ])}
      <div class="tiles">
        <modsift-figure
          name="module-ehr"
          label="Module-level EHR, best module first"
          .draw=${guard([evaluation], () => topModules(evaluation))}
          >Modules of 4 or more genes. One with no enriched term scores 0.</modsift-figure
        >
        <modsift-table
          label="Module-level EHR"
          .columns=${MODULE_COLUMNS}
          .rows=${modules}
        ></modsift-table>
      </div>
    </section>`;
  }

  private variety({ criteria: { cutoffs }, summary }: Evaluation) {
    if (cutoffs.length === 0 || !summary.validated) return nothing;
    return html`<section class="card stack">
      <h3>How varied are the terms, and how coherent the modules?</h3>
      <div class="tiles">
        <p class="help prose">
          Richness counts the validated terms left once similar ones are merged. Homogeneity above 1
          means that terms are more often alike within a module than in the result as a whole. A
          higher cut-off asks for a closer likeness (Resnik similarity).
        </p>
        <modsift-table
          label="Richness and homogeneity"
          .columns=${CUTOFF_COLUMNS}
          .rows=${cutoffs}
        ></modsift-table>
      </div>
    </section>`;
  }

  private robustness(evaluation: Evaluation) {
    const { fractions, terms } = evaluation.robustness;
    if (fractions.length === 0) return nothing;
    return html`<section class="card stack">
      <h3>Would the terms come back with fewer genes measured?</h3>
      <div class="tiles">
        <modsift-figure
          name="robustness"
          label="Recovery of the validated terms from subsamples"
          .draw=${guard([evaluation], () => recovery(evaluation))}
          >The analysis is repeated on random subsamples of the genes.</modsift-figure
        >
        <modsift-table
          label="Robustness"
          .columns=${FRACTION_COLUMNS}
          .rows=${fractions}
        ></modsift-table>
      </div>
      <h4>The share of subsamples that report each term</h4>
      <modsift-table
        label="Recovery of each term"
        search="Search terms"
        .columns=${guard([evaluation], () => termColumns(evaluation, this.judged?.terms ?? []))}
        .rows=${terms}
        .keywords=${({ id }: TermRecovery) => id}
      ></modsift-table>
    </section>`;
  }

  private outcome(evaluation: Evaluation) {
    return html`${evaluation.notes.map((note) => html`<p class="notice">${note}</p>`)}
    ${this.validation(evaluation)} ${this.variety(evaluation)} ${this.robustness(evaluation)}`;
  }

  private actions() {
    const { evaluation, job, session } = this;
    if (!session.result)
      return html`<p class="muted">
        Find modules first. Their criteria appear here when the analysis has finished.
      </p>`;
    if (!session.result.summary.permutations)
      return html`<p class="muted">
        This result has not been tested against shuffled data, on which every criterion rests.
      </p>`;
    const {
      input,
      network,
      options: { method },
    } = session.result;
    return html`${facts([
        ['Scores', input.list ? `${input.file}: ${input.list}` : input.file],
        ['Network', network.name],
        ['Method', method ? nameOf(method) : MISSING],
      ])}
      <details>
        <summary>Subsampling options</summary>
        <modsift-options
          .descriptions=${options.robustness}
          .values=${this.settings}
          @options=${(event: CustomEvent<Partial<RobustnessOptions>>) => this.configure(event)}
        ></modsift-options>
      </details>
      ${job.render()}
      <div class="row" ?hidden=${job.running && !evaluation}>
        ${
          evaluation
            ? html`<button @click=${() => this.save(evaluation)}>Download the criteria</button>`
            : html`<button class="primary" @click=${() => this.evaluate()}>
                Compute the criteria
              </button>`
        }
      </div>`;
  }

  override render() {
    return html`<div class="stack">
      <section class="card stack">
        <h2>The criteria of the DOMINO paper</h2>
        <p class="prose">
          The paper judges a result by how many of its terms survive shuffling, how varied they are,
          and how well they come back from part of the data. Its criteria count the validated terms,
          which include the confirmed ones.
        </p>
        ${this.actions()}
      </section>
      ${this.evaluation ? this.outcome(this.evaluation) : nothing}
    </div>`;
  }
}
