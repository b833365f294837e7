/** Tells an element's parent of something. The event does not bubble, so it never reaches a host page unasked. */
export function emit(source: EventTarget, name: string, detail?: unknown): void {
  source.dispatchEvent(new CustomEvent(name, { detail }));
}

/** The value of the input, select or text area that fired an event. */
export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

/** Whether the checkbox that fired an event is ticked. */
export function isChecked(event: Event): boolean {
  return (event.target as HTMLInputElement).checked;
}

/** Lets the page answer the user before the work goes on. A timer would be slowed, most of all in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}
