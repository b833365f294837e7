import { groups } from 'd3';
import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import type { InputReport } from '../../engine/index.js';
import { catalogue, fileOptions, options } from '../../generated/metadata.js';
import { COLUMN_OPTIONS, described, type Request, setting } from '../request.js';
import { emit, valueOf } from '../shared/events.js';
import '../shared/file.js';
import { count } from '../shared/format.js';
import { parseOption, THOUSANDS } from '../shared/options.js';
import '../shared/source.js';
import { theme } from '../shared/theme.js';

/** The stops of the threshold's slider. Any other value can be typed. */
const THRESHOLDS = [
  1e-12, 1e-10, 1e-8, 1e-6, 1e-5, 1e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2,
];
const SHOWN_ELSEWHERE = new Set<string>([
  'scores',
  'network',
  'geneSets',
  'threshold',
  'permutations',
  'list',
  'sheet',
  ...COLUMN_OPTIONS,
]);
/** The custom method is a function or a program, which a form cannot give. */
const FOLDED = options.analyze
  .filter(({ name }) => !SHOWN_ELSEWHERE.has(name))
  .map((option) => ({
    ...option,
    choices: option.choices.filter(({ value }) => value !== 'custom'),
  }));

/** The usual options, with the rest folded away. Fires `options` with each change, and `file` with new scores. */
@customElement('modsift-settings')
export class Settings extends LitElement {
  @property({ attribute: false }) request: Request = {};
  /** How the scores were read, once they have been. */
  @property({ attribute: false }) input?: InputReport;
  /** The form above a result: it has the scores too, and no lines of help. */
  @property({ type: Boolean, reflect: true }) brief = false;
  @state() private unfolded = false;

  static override styles = [
    theme,
    css`
      .usual {
        grid-template-columns: repeat(auto-fit, minmax(min(190px, 100%), 1fr));
      }
      :host([brief]) .usual {
        grid-template-columns: repeat(auto-fit, minmax(min(145px, 100%), 1fr));
        row-gap: 8px;
      }
      :host([brief]) .field > .help {
        display: none;
      }
      :host([brief]) {
        padding-block: 12px 8px;
      }
      :host([brief]) details {
        margin-top: 6px;
      }
      .threshold {
        display: flex;
        gap: 8px;
      }
      [type='range'] {
        flex: 1;
        min-width: 0;
        margin: 0;
      }
      #threshold {
        width: 5em;
      }
      summary {
        font-size: 0.9em;
      }
      details {
        margin-top: 10px;
      }
      .group {
        padding-top: 6px;
        border-top: 1px solid var(--line);
      }
      .group > summary {
        color: inherit;
        font-weight: 600;
      }
      modsift-options {
        margin: 8px 0;
      }
    `,
  ];

  private set(name: keyof Request, value: unknown): void {
    emit(this, 'options', { [name]: value });
  }

  private scores() {
    const { scores } = this.request;
    const title = catalogue.examples.find(({ name }) => name === scores)?.title;
    const lists = this.input?.lists ?? [];
    const list = this.request.list ?? this.input?.list;
    return html`<modsift-file
        label="Scores"
        .file=${title ? { name: title } : scores}
        optional
        @pick=${({ detail }: CustomEvent<File | null>) => (detail ? emit(this, 'file', detail) : this.set('scores', undefined))}
      ></modsift-file>
      ${
        lists.length > 1
          ? html`<div class="field">
              <label for="list">List</label>
              <select id="list" @change=${(event: Event) => this.set('list', valueOf(event))}>
                ${lists.map((name) => html`<option value=${name} .selected=${name === list}>${name}</option>`)}
              </select>
            </div>`
          : nothing
      }`;
  }

  private source(name: 'network' | 'geneSets', label: string, entries: typeof catalogue.networks) {
    return html`<modsift-source
      label=${label}
      ?brief=${this.brief}
      .entries=${entries}
      .value=${setting(this.request, name)}
      @pick=${({ detail }: CustomEvent<unknown>) => this.set(name, detail)}
    ></modsift-source>`;
  }

  private typed(name: 'threshold' | 'permutations') {
    const option = described(name);
    const value = setting(this.request, name);
    // The page itself writes counts of permutations so.
    const plain = (text: string) => (THOUSANDS.test(text) ? text.replaceAll(',', '') : text);
    return html`<input
      id=${name}
      type="text"
      title=${option.help}
      placeholder=${String(option.default)}
      aria-describedby="${name}-help"
      .value=${typeof value === 'number' && value > 0 && value < 0.001 ? value.toExponential() : String(value)}
      @change=${(event: Event) => this.set(name, parseOption(option, plain(valueOf(event).trim())))}
    />`;
  }

  private threshold() {
    const threshold = Number(setting(this.request, 'threshold'));
    const stop = Math.max(
      0,
      THRESHOLDS.findLastIndex((value) => value <= threshold),
    );
    return html`<div
      class="field"
      ?hidden=${this.input && !this.input.columns.p && !this.input.columns.q}
    >
      <label for="threshold">Threshold</label>
      <div class="threshold">
        ${this.typed('threshold')}
        <input
          type="range"
          aria-label="Stricter or looser"
          aria-valuetext=${threshold}
          max=${THRESHOLDS.length - 1}
          .value=${String(stop)}
          @input=${(event: Event) => this.set('threshold', THRESHOLDS[Number(valueOf(event))])}
        />
      </div>
      <span id="threshold-help" class="help">${described('threshold').help}</span>
    </div>`;
  }

  private advanced() {
    return groups(FOLDED, ({ group }) => group ?? 'Method and test').map(
      ([heading, descriptions], position) =>
        html`<details class="group" ?open=${position === 0}>
          <summary>${heading}</summary>
          <modsift-options
            .descriptions=${descriptions}
            .values=${this.request}
            .files=${fileOptions}
            @options=${({ detail }: CustomEvent<Request>) => emit(this, 'options', detail)}
          ></modsift-options>
        </details>`,
    );
  }

  override render() {
    const altered = FOLDED.filter(
      ({ name, default: usual }) =>
        JSON.stringify(setting(this.request, name as keyof Request)) !== JSON.stringify(usual),
    );
    return html`<div class="fields usual">
        ${this.brief ? this.scores() : nothing}
        ${this.source('network', 'Network', catalogue.networks)}
        ${this.source('geneSets', 'Gene sets', catalogue.geneSets)} ${this.threshold()}
        <div class="field">
          <label for="permutations">Permutations</label>
          ${this.typed('permutations')}
          <span id="permutations-help" class="help">${described('permutations').help}</span>
        </div>
      </div>
      <details @toggle=${() => (this.unfolded = true)}>
        <summary>
          More options
          <span class="muted"
            >${altered.length > 0 ? `(${count(altered.length)} changed: ${altered.map(({ flag }) => flag.replaceAll('-', ' ')).join(', ')})` : nothing}</span
          >
        </summary>
        ${this.unfolded ? this.advanced() : nothing}
      </details>`;
  }
}
