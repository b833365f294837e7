// What the page asks of its service worker.

/**
 * `activate` replaces the running version, if no other tab uses it. The others store built-in
 * data, and are answered with an `Answer`.
 */
export type Request = 'activate' | 'keep-usual' | 'keep-all';

/** The size of the built-in data that is not stored. */
export interface Answer {
  missingBytes: number;
}
