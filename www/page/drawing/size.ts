import type { ReactiveControllerHost } from 'lit';

/** The size of an element, or of a part of it, which renders again when that changes. It is 0 until first shown. */
export class Size {
  width = 0;
  height = 0;

  constructor(host: ReactiveControllerHost & Element, part: () => Element = () => host) {
    // Rendering within the observer's call could resize it again, which browsers report as an error.
    const observer = new ResizeObserver(([entry]) =>
      requestAnimationFrame(() => {
        if (!entry?.contentRect.width) return;
        ({ width: this.width, height: this.height } = entry.contentRect);
        host.requestUpdate();
      }),
    );
    host.addController({
      hostConnected: () => void host.updateComplete.then(() => observer.observe(part())),
      hostDisconnected: () => observer.disconnect(),
    });
  }
}
