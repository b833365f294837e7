/** The tab that runs several methods on the main job's data. */
import { sum } from 'd3';
import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, state } from 'lit/decorators.js';

import type { CompareRequest, Comparison, Method, Plan } from '../../engine/index.js';
import { described } from '../request.js';
import { isChecked } from '../shared/events.js';
import { capitalized, plural } from '../shared/format.js';
import { Job } from '../shared/job.js';
import { theme } from '../shared/theme.js';
import { type Session, View } from '../view.js';
import { METHODS, nameOf } from '../vocabulary/methods.js';
import { about } from './times.js';
import './results.js';

const QUICK_SECONDS = 30;

/** Those of the DOMINO paper's seven that will not keep the user waiting. */
function quickMethods({ estimates }: Plan): Method[] {
  const quick = estimates.filter(({ leastSeconds }) => leastSeconds <= QUICK_SECONDS);
  return quick
    .map(({ method }) => method)
    .filter((name) => !['consensus', 'preprint'].includes(name));
}

@customElement('modsift-compare')
export default class CompareView extends View {
  @state() private chosen?: Method[];
  /** Whether the data or settings have changed since the comparison. */
  @state() private stale = false;
  @state() private settings = { reduceSlow: true, robustness: false };
  @state() private plan?: Plan;
  @state() private comparison?: Comparison;
  @state() private working?: Method;
  private readonly planning = new Job(this);
  private readonly job = new Job(this);
  private readonly saving = new Job(this);

  static override styles = [
    theme,
    css`
      fieldset {
        min-width: 0;
        margin: 0;
        padding: 0;
        border: 0;
      }
      .methods {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(330px, 100%), 1fr));
        gap: 8px;
      }
      .method {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr) auto;
        gap: 0 8px;
        align-content: start;
        align-items: baseline;
        padding: 8px 12px;
        border: 1px solid var(--line);
        border-radius: 6px;
      }
      .method:has(:checked) {
        background: var(--tint);
      }
      .method:has(:enabled) {
        cursor: pointer;
      }
      .method > :last-child {
        grid-column: 2 / -1;
      }
    `,
  ];

  override willUpdate(changed: PropertyValues): void {
    const before = changed.get('session') as Session | undefined;
    const otherData = changed.has('session') && before?.request !== this.session.request;
    if (otherData) {
      this.job.cancel();
      this.plan = undefined;
      this.stale = true;
    }
    if (otherData || changed.has('settings')) void this.estimate();
  }

  private request(methods: Method[]): CompareRequest {
    return {
      ...this.session.request,
      ...this.settings,
      method: undefined,
      methods,
    } as CompareRequest;
  }

  private async estimate(): Promise<void> {
    if (!this.session.request.scores) return this.planning.cancel();
    const plan = await this.planning.run(async (controls) =>
      (await this.session.engine()).planComparison(this.request(METHODS), controls),
    );
    if (plan || this.planning.error) this.plan = plan;
    if (plan) this.chosen ??= quickMethods(plan);
  }

  private async compare(methods: Method[]): Promise<void> {
    this.comparison = this.working = undefined;
    this.stale = false;
    await this.job.run(async ({ signal, onProgress }) =>
      (await this.session.engine()).compare(this.request(methods), {
        signal,
        onProgress: (progress, method) => {
          this.working = method;
          onProgress(progress);
        },
        onResult: (comparison) => {
          this.comparison = comparison;
          this.unsaved = true;
        },
      }),
    );
  }

  private async save(comparison: Comparison): Promise<void> {
    const saved = await this.saving.download(async (controls) =>
      (await this.session.engine()).exportComparison(comparison, controls),
    );
    if (saved) this.unsaved = comparison !== this.comparison;
  }

  private choice({ estimates, refused }: Plan, method: Method) {
    const estimate = estimates.find((entry) => entry.method === method);
    const reason = refused.find((entry) => entry.method === method)?.reason;
    const help = reason ?? described('method').choices.find(({ value }) => value === method)?.help;
    const toggle = () =>
      (this.chosen = METHODS.filter(
        (other) => this.chosen?.includes(other) !== (other === method),
      ));
    return html`<label class="method">
      <input
        type="checkbox"
        .checked=${!!estimate && !!this.chosen?.includes(method)}
        ?disabled=${!estimate}
        @change=${toggle}
      />
      <strong>${nameOf(method)}</strong>
      <span class="help"
        >${estimate ? about(estimate.leastSeconds, estimate.mostSeconds) : 'cannot run'}${estimate?.permutations === 'auto' ? ', stops early' : nothing}</span
      >
      <span class="help">${help}</span>
    </label>`;
  }

  private setting(name: keyof typeof this.settings, label: string) {
    const set = (event: Event) => (this.settings = { ...this.settings, [name]: isChecked(event) });
    return html`<label
      ><input type="checkbox" .checked=${this.settings[name]} @change=${set} /> ${label}</label
    >`;
  }

  private form(plan: Plan) {
    const due = plan.estimates.filter(({ method }) => this.chosen?.includes(method));
    const time = about(
      sum(due, ({ leastSeconds }) => leastSeconds),
      sum(due, ({ mostSeconds }) => mostSeconds),
    );
    const start = html`<div class="row">
      <button
        class="primary"
        ?disabled=${due.length === 0}
        @click=${() => this.compare(due.map(({ method }) => method))}
      >
        Compare ${plural(due.length, 'method')}
      </button>
      <span class="help" ?hidden=${due.length === 0}
        >${capitalized(time)} in all, by a rough estimate. Results appear as each method ends.</span
      >
    </div>`;
    return html`<fieldset
        class="stack"
        aria-label="Methods to compare"
        ?disabled=${this.job.running}
      >
        <div class="methods">${METHODS.map((method) => this.choice(plan, method))}</div>
        <div class="row">
          ${this.setting('reduceSlow', 'Stop slow methods once their verdicts have settled')}
          ${this.setting('robustness', 'Also measure robustness')}
        </div>
      </fieldset>
      <div class="row" ?hidden=${!this.job.running && !this.job.error}>
        ${this.job.running && this.working ? html`<strong>${nameOf(this.working)}</strong>` : nothing}
        ${this.job.render()}
      </div>
      ${this.job.running ? nothing : start}`;
  }

  override render() {
    const { plan, comparison } = this;
    const missing =
      comparison?.options.methods?.filter(
        (method) => !comparison.outcomes.some((outcome) => outcome.method === method),
      ) ?? [];
    return html`<div class="stack">
      <section class="card stack">
        <div class="stack tight">
          <h2>Compare methods</h2>
          <p class="muted prose">
            No method wins on every data set. Run several on yours, under the same shuffles, and see
            where they agree.
          </p>
        </div>
        ${this.session.request.scores ? nothing : html`<p class="notice">First give your data, or run an example, in the first tab. Its network and settings apply here too.</p>`}
        ${plan ? this.form(plan) : this.planning.render()}
        ${missing.length > 0 && !this.job.running ? html`<p class="notice">Stopped before the end of ${missing.map(nameOf).join(', ')}.</p>` : nothing}
        ${comparison && this.stale ? html`<p class="notice">The comparison below is from before you changed the data or settings.</p>` : nothing}
      </section>
      ${
        comparison
          ? html`<modsift-comparison .comparison=${comparison}
              >${this.saving.render()}<button @click=${() => this.save(comparison)}>
                Download tables
              </button></modsift-comparison
            >`
          : nothing
      }
    </div>`;
  }
}
