import { css, html } from 'lit';

export const tabStyles = css`
  [role='tablist'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0 clamp(12px, 2vw, 24px);
  }
  [role='tab'],
  [role='tab']:hover {
    min-height: 40px;
    padding: 6px 0;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--muted);
    white-space: nowrap;
  }
  [role='tab']:hover {
    color: var(--text);
  }
  [role='tab'][aria-selected='true'] {
    color: var(--text);
    box-shadow: inset 0 -2px var(--accent);
  }
`;

function onKey(event: KeyboardEvent): void {
  const tab = event.target as HTMLElement;
  const all = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const position = all.indexOf(tab);
  const next = {
    ArrowLeft: position - 1,
    ArrowRight: (position + 1) % all.length,
    Home: 0,
    End: -1,
  }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  all.at(next)?.focus();
  all.at(next)?.click();
}

/** A row of tabs for the element with the id `panel`. */
export function tabs<Title extends string>(
  label: string,
  titles: readonly Title[],
  current: Title,
  show: (title: Title) => void,
) {
  return html`<div role="tablist" aria-label=${label} @keydown=${onKey}>
    ${titles.map((title) => html`<button role="tab" aria-controls="panel" aria-selected=${title === current} tabindex=${title === current ? 0 : -1} @click=${() => show(title)}>${title}</button>`)}
  </div>`;
}
