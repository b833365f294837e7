import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import { emit } from './events.js';
import { theme } from './theme.js';

/** Picks one file, by dialog or by drop. Fires `pick` with the `File`, or with null when it is removed. */
@customElement('modsift-file')
export class FilePicker extends LitElement {
  /** What the file is. */
  @property() label = '';
  /** A line about what it may hold. */
  @property() help = '';
  /** The file to show as chosen. */
  @property({ attribute: false }) file?: Pick<File, 'name'>;
  /** Whether the chosen file can be removed. */
  @property({ type: Boolean }) optional = false;
  /** A whole drop zone, in place of a form field. */
  @property({ type: Boolean, reflect: true }) large = false;
  @state() private over = false;

  static override styles = [
    theme,
    css`
      .zone {
        position: relative;
        display: flex;
        gap: 8px;
        align-items: center;
        min-height: 34px;
        padding: 4px 10px;
        border: 1px dashed var(--muted);
        border-radius: 6px;
      }
      .zone:hover,
      .zone.over {
        border-color: var(--accent);
        background: var(--tint);
      }
      .zone:has(input:focus-visible) {
        outline: 2px solid var(--accent);
        outline-offset: 2px;
      }
      input {
        position: absolute;
        inset: 0;
        width: 100%;
        opacity: 0;
        cursor: pointer;
      }
      .name {
        flex: 1;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .action {
        color: var(--accent);
        font-size: 0.9em;
        font-weight: 500;
        white-space: nowrap;
      }
      button.quiet {
        position: relative;
        min-height: 24px;
        margin-right: -6px;
        padding-block: 0;
      }
      :host([large]) .zone {
        flex-direction: column;
        justify-content: center;
        height: 100%;
        min-height: 190px;
        padding: 20px;
        border-radius: var(--radius);
        text-align: center;
      }
      strong {
        font-size: 1.1em;
        font-weight: 600;
      }
    `,
  ];

  private pick(file: File | undefined): void {
    if (file) emit(this, 'pick', file);
  }

  private onChange(event: Event): void {
    const input = event.target as HTMLInputElement;
    this.pick(input.files?.[0]);
    // Otherwise choosing the same file again, after editing it, fires no event.
    input.value = '';
  }

  private onDrag(event: DragEvent): void {
    event.preventDefault();
    event.stopPropagation();
    this.over = event.type === 'dragover';
    if (event.type === 'drop') this.pick(event.dataTransfer?.files[0]);
  }

  private zone(content: unknown) {
    const onDrag = (event: DragEvent) => this.onDrag(event);
    return html`<div
      class="zone ${this.over ? 'over' : ''}"
      @dragover=${onDrag}
      @dragleave=${onDrag}
      @drop=${onDrag}
    >
      <input
        id="file"
        type="file"
        title=${this.file?.name ?? ''}
        aria-label=${this.label}
        aria-describedby="help"
        @change=${(event: Event) => this.onChange(event)}
      />
      ${content}
    </div>`;
  }

  override render() {
    const help = html`<span id="help" class="help" ?hidden=${!this.help}>${this.help}</span>`;
    if (this.large) {
      return this.zone(
        html`<strong>${this.file?.name ?? this.label}</strong>${help}<span class="button primary"
            >Choose a file</span
          >`,
      );
    }
    return html`<div class="field">
      <label for="file">${this.label}</label>
      ${this.zone(html`
        <span class="name ${this.file ? '' : 'muted'}">${this.file?.name ?? 'Drop a file'}</span>
        ${
          this.file && this.optional
            ? html`<button
                class="quiet"
                aria-label="Remove ${this.file.name}"
                @click=${() => emit(this, 'pick', null)}
                title="Remove"
              >
                ✕
              </button>`
            : html`<span class="action">${this.file ? 'Change' : 'Choose'}</span>`
        }
      `)}
      ${this.help ? help : nothing}
    </div>`;
  }
}
