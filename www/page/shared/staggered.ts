import { LitElement } from 'lit';

import { nextTask } from './events.js';

/** An element that first renders in a task of its own, since a whole result in one task would hold up the page. */
export class Staggered extends LitElement {
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) await nextTask();
    await super.scheduleUpdate();
  }
}
