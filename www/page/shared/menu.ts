import { html } from 'lit';

import { valueOf } from './events.js';

/** A menu with no visible label. Each choice is a value and its text. */
export function menu<Value extends string | number>(
  label: string,
  choices: readonly (readonly [Value, string])[],
  chosen: Value | undefined,
  choose: (value: Value) => void,
) {
  const onChange = (event: Event) => {
    const choice = choices.find(([value]) => String(value) === valueOf(event));
    if (choice) choose(choice[0]);
  };
  return html`<select aria-label=${label} title=${label} @change=${onChange}>
    ${choices.map(([value, text]) => html`<option value=${value} .selected=${value === chosen}>${text}</option>`)}
  </select>`;
}
