import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';

import type { Canvas } from './canvas.js';
import { emit, nextTask, valueOf } from './events.js';
import { plural } from './format.js';
import { type Graph, graphSvg, layOut, legendSvg } from './graph.js';
import { Job } from './job.js';
import { figureButtons } from './svg.js';
import { theme } from './theme.js';

const ZOOM_STEP = 1.35;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [40, 0],
  ArrowRight: [-40, 0],
  ArrowUp: [0, 40],
  ArrowDown: [0, -40],
};

/**
 * A network with search, zoom, a legend and downloads. Fires `select` with the position of the node that is clicked or
 * found, or with null. Children appear beside the search box; `--network-height` sets its height.
 */
@customElement('modsift-network')
export class Network extends LitElement {
  /** The downloads' file name, without an extension. */
  @property() name = 'network';
  @property() label = 'Network';
  @property({ attribute: false }) graph: Graph = { nodes: [], edges: [], legend: [] };
  /** The nodes to light up. */
  @property({ attribute: false }) lit: readonly number[] = [];
  @property({ attribute: false }) selected?: number;
  @state() private sought = '';
  @state() private width = 0;
  @query('.canvas') private container!: HTMLElement;
  private canvas?: Canvas;
  /** The nodes and edges last asked for. Other colours alone do not move the nodes. */
  private structure = '';
  /** The lit nodes for which the view was last framed. Until they change, the user's zoom holds. */
  private revealed?: string;
  private readonly layout = new Job(this);
  private readonly resizes = new ResizeObserver(() =>
    requestAnimationFrame(() => (this.width = this.container.clientWidth)),
  );

  static override styles = [
    theme,
    css`
      input[type='search'] {
        flex: 1 1 7em;
        min-width: 0;
      }
      .frame {
        position: relative;
        overflow: hidden;
        border: 1px solid var(--line);
        border-radius: 6px;
      }
      /* The transition fires an event when the theme changes, which is when the canvas needs new colours. */
      .canvas {
        position: relative;
        height: var(--network-height, 420px);
        color: var(--text);
        background: var(--surface);
        transition: color 1ms;
        outline-offset: -2px;
      }
      .canvas[aria-busy='true'] {
        opacity: 0.3;
      }
      .zoom {
        display: flex;
        justify-content: end;
        padding: 0 6px 6px;
        gap: 4px;
      }
      .zoom button {
        min-width: 30px;
        min-height: 30px;
        padding: 0 8px;
        font-size: 0.87em;
      }
      :host(:fullscreen) {
        padding: 16px;
        background: var(--surface);
        --network-height: calc(100vh - 170px);
      }
      .legend {
        flex: 1;
        min-width: 0;
      }
      svg {
        display: block;
        max-width: 100%;
      }
    `,
  ];

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
    this.canvas?.destroy();
    this.canvas = undefined;
    this.structure = '';
  }

  override updated(changed: PropertyValues): void {
    if (!this.isConnected) return;
    const structure = JSON.stringify([
      this.graph.nodes.map(({ label }) => label),
      this.graph.edges,
    ]);
    if (structure !== this.structure) {
      this.structure = structure;
      void this.place();
    } else if (!this.layout.running) {
      const bright = this.bright();
      this.canvas?.paint(this.graph, bright, this.selected);
      if (changed.has('width') || this.revealed !== bright.join()) this.canvas?.reveal(bright);
      this.revealed = bright.join();
    }
  }

  private async place(): Promise<void> {
    await this.layout.run(async ({ signal }) => {
      const [{ Canvas }, points] = await Promise.all([
        import('./canvas.js'),
        layOut(this.graph, signal),
      ]);
      await nextTask();
      signal.throwIfAborted();
      this.sought = '';
      this.canvas ??= new Canvas(this.container, (node) => emit(this, 'select', node));
      await nextTask();
      signal.throwIfAborted();
      this.canvas.place(this.graph, points);
      this.revealed = undefined;
    });
  }

  private found(): number[] {
    const text = this.sought.trim().toLowerCase();
    return this.graph.nodes.flatMap(({ label }, i) =>
      label.toLowerCase().includes(text) ? [i] : [],
    );
  }

  private bright(): readonly number[] {
    return this.sought ? this.found() : this.lit;
  }

  private onSearch(event: Event): void {
    this.sought = valueOf(event);
    const found = this.found();
    const exact = found.find(
      (i) => this.graph.nodes[i]?.label.toLowerCase() === this.sought.trim().toLowerCase(),
    );
    const node = exact ?? (found.length === 1 ? found[0] : undefined);
    if (node !== undefined) emit(this, 'select', node);
  }

  private onKey(event: KeyboardEvent): void {
    const pan = PANS[event.key];
    if (!pan) return;
    event.preventDefault();
    this.canvas?.pan(...pan);
  }

  private toggleFullScreen(): Promise<void> {
    return this.matches(':fullscreen') ? document.exitFullscreen() : this.requestFullscreen();
  }

  override render() {
    const { graph, width } = this;
    return html`<div class="stack">
      <div class="row">
        <input
          type="search"
          aria-label="Find a gene"
          placeholder="Find a gene"
          .value=${this.sought}
          @input=${(event: Event) => this.onSearch(event)}
        />
        <span class="help" role="status" ?hidden=${!this.sought}
          >${this.sought ? `${plural(this.found().length, 'gene')} found` : nothing}</span
        >
        <slot></slot>
        <span ?inert=${this.layout.running}
          >${figureButtons(this.name, this.label, () => graphSvg(graph, this.canvas?.points() ?? [], this.bright()))}</span
        >
      </div>
      <div class="stack tight">
        <div class="frame">
          <div
            class="canvas"
            role="img"
            tabindex="0"
            aria-busy=${this.layout.running}
            aria-label="${this.label}: ${plural(graph.nodes.length, 'gene')} and ${plural(graph.edges.length, 'link')}"
            @keydown=${(event: KeyboardEvent) => this.onKey(event)}
            @transitionend=${() => this.canvas?.restyle(graph)}
          ></div>
          <div class="zoom">
            <button aria-label="Zoom in" @click=${() => this.canvas?.zoom(ZOOM_STEP)}>+</button>
            <button aria-label="Zoom out" @click=${() => this.canvas?.zoom(1 / ZOOM_STEP)}>
              −
            </button>
            <button @click=${() => this.canvas?.fit()}>Fit</button>
            <button ?hidden=${!document.fullscreenEnabled} @click=${this.toggleFullScreen}>
              Full screen
            </button>
          </div>
        </div>
        <div class="legend">
          ${guard([graph.legend, width], () => legendSvg(graph.legend, width))}
        </div>
        ${this.layout.error ? this.layout.render() : nothing}
      </div>
    </div>`;
  }
}
