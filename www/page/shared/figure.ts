import { css, html, LitElement } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';

import { figureButtons } from './svg.js';
import { theme } from './theme.js';

/** Makes a figure of the given width in pixels. */
export type Draw = (width: number) => SVGSVGElement;

/** The width of a downloaded figure, whatever the screen: a journal's two columns. */
export const PRINT_WIDTH = 720;

/** A figure that fits its container, with SVG and PNG downloads. Children are its caption. */
@customElement('modsift-figure')
export class Figure extends LitElement {
  /** The downloads' file name, without an extension. */
  @property() name = 'figure';
  /** What it shows, for a screen reader. */
  @property() label = '';
  /** It is redrawn when this is another function, so make one only when the data change (Lit's `guard`). */
  @property({ attribute: false }) draw?: Draw;
  @state() private width = 0;
  private readonly resizes = new ResizeObserver(() =>
    requestAnimationFrame(() => (this.width = this.clientWidth)),
  );

  static override styles = [
    theme,
    css`
      .picture {
        --plot-background: var(--surface);
      }
      svg {
        display: block;
        max-width: 100%;
        height: auto;
      }
      figcaption.row {
        flex-wrap: nowrap;
        align-items: start;
        margin-top: 6px;
      }
      figcaption > :last-child {
        flex: none;
      }
    `,
  ];

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  override render() {
    const { draw } = this;
    if (!draw || this.width === 0) return undefined;
    return html`<figure>
      <div class="picture" role="img" aria-label=${this.label}>${draw(this.width)}</div>
      <figcaption class="row">
        <span class="help grow"><slot></slot></span>
        ${figureButtons(this.name, this.label, () => draw(PRINT_WIDTH))}
      </figcaption>
    </figure>`;
  }
}
